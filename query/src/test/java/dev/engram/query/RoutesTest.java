package dev.engram.query;

import static dev.engram.query.Client.body;
import static dev.engram.query.Client.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RoutesTest {
    @TestHTTPResource
    URI root;

    private Client client;

    @BeforeEach
    void connect() {
        client = new Client(root);
    }

    @Test
    void aWriteChangesTheAnswerAndADeleteChangesItBack() {
        client.send(
                        "PUT",
                        "ask/documents/a",
                        "{'text': 'John got the milk. John went to the garden.', 'time': '2026-01-01'}")
                .ok();
        JsonNode reply = client.send("POST", "ask/ask", "{'question': 'Where is the milk?'}")
                .ok();
        assertThat(reply.at("/answers/0/text").asText()).isEqualTo("garden");
        JsonNode evidence = reply.at("/answers/0/evidence/1");
        assertThat(evidence.get("sentence").asText()).isEqualTo("John went to the garden.");
        assertThat(List.of(evidence.get("start").asInt(), evidence.get("end").asInt()))
                .containsExactly(19, 43);
        String rerun = JsonNodeFactory.instance
                .objectNode()
                .set("program", reply.get("program"))
                .toString();
        assertThat(client.send("POST", "ask/run", rerun).ok().at("/answers/0/evidence"))
                .isEqualTo(reply.at("/answers/0/evidence"));

        JsonNode position = client.send(
                        "PUT", "ask/documents/b", "{'text': 'John moved to the office.', 'time': '2026-02-01'}")
                .ok()
                .get("position");
        assertThat(whereIsTheMilk(", 'after': " + position)).isEqualTo("office");
        assertThat(whereIsTheMilk(", 'as_of': '2026-01-15'")).isEqualTo("garden");
        assertThat(client.send("DELETE", "ask/documents/b").ok().get("position").isTextual())
                .isTrue();
        assertThat(whereIsTheMilk("")).isEqualTo("garden");
    }

    @Test
    void aQuestionWithoutAnAnswerGetsPassages() {
        client.send("POST", "unknown/documents", "{'text': 'Mary went to the garden.'}")
                .ok();
        JsonNode reply = client.send("POST", "unknown/ask", "{'question': 'Where is the zebra of the garden?'}")
                .ok();
        assertThat(reply.get("answers")).isEmpty();
        assertThat(reply.at("/passages/0/sentence").asText()).isEqualTo("Mary went to the garden.");
        assertThat(client.get("/q/metrics").response().body())
                .containsPattern("engram_questions_seconds_count\\{answered=\"false\",?} [1-9]")
                .containsPattern("engram_documents_written_total [1-9]")
                .contains("uri=\"/v1/spaces/{space}/ask\"");
    }

    @Test
    void aTableIsABodyAFieldOrAFileAndItsEvidenceIsItsCells() {
        String csv = "Task,Due\nPaint,03/04/2025\nWire,05/02/2025\n";
        client.send("PUT", "tables/documents/body", body(csv), "Content-Type", "text/csv")
                .isProblem(400, "\"Due\"");
        client.send("POST", "tables/files?name=file.csv", body(csv)).isProblem(400, "\"Due\"");
        client.send("PUT", "tables/documents/body?dates=ymd", body(csv), "Content-Type", "text/csv")
                .isProblem(400, "dmy or mdy");

        client.send("PUT", "tables/documents/body?dates=dmy", body(csv), "Content-Type", "text/csv; charset=utf-8")
                .ok();
        client.send("POST", "tables/files?name=file.csv&dates=dmy", body(csv)).ok();
        client.send("PUT", "tables/documents/field", "{'dates': 'dmy', 'table': '" + csv.replace("\n", "\\n") + "'}")
                .ok();
        String posted = client.send(
                        "POST",
                        "tables/documents?dates=dmy",
                        body(csv.replace(',', '\t')),
                        "Content-Type",
                        "text/tab-separated-values")
                .ok()
                .at("/ids/0")
                .asText();
        String exported = client.get("tables/export")
                .response()
                .body()
                .lines()
                .findFirst()
                .orElseThrow();
        client.send("PUT", "tables/documents/copy", BodyPublishers.ofString(exported))
                .ok();

        for (String table : List.of("body", "file.csv", "field", posted, "copy")) {
            JsonNode answer = client.send(
                            "POST",
                            "tables/run",
                            "{'program': '(table \\'" + table + "\\') (argmax v0 Due) (hop v1 Task)'}")
                    .ok()
                    .at("/answers/0");
            assertThat(answer.get("text").asText()).isEqualTo("Paint");
            assertThat(answer.at("/evidence/0/cell"))
                    .isEqualTo(json("{'table': '" + table + "', 'row': 1, 'column': 'Due'}"));
        }
    }

    @Test
    void aCutListOfAnswersSaysSo() {
        client.send("POST", "cut/documents", "{'facts': [['Ann', 'owns', 'cup'], ['Ann', 'owns', 'hat']]}")
                .ok();
        JsonNode reply = client.send("POST", "cut/run", "{'program': '(hop \\'Ann\\' owns)', 'limit': 1}")
                .ok();
        assertThat(reply.get("answers")).hasSize(1);
        assertThat(reply.get("truncated").asBoolean()).isTrue();
    }

    @Test
    void aDocumentComesBackAsItWasWritten() {
        String document = "{'id': 'n', 'title': 'Café', 'text': 'One 😀.\\n\\nTwo. ', 'time': '2026-03-01T09:00:00Z',"
                + " 'context': 'Zero.', 'speaker': 'Ann', 'facts': [['a', 'owns', 'b']]}";
        client.send("PUT", "whole/documents/n", document).ok();
        assertThat(client.get("whole/documents/n").ok()).isEqualTo(json(document));
    }

    @Test
    void anIdIsKeptExactly() {
        List<String> ids = List.of(
                "a/b.md",
                "a/",
                "https://example.org/a?b#c",
                "../up",
                "a;b=c",
                "a+b c",
                "100%",
                "%2F",
                "é".repeat(1024));
        for (String id : ids) {
            String path = "ids/documents/"
                    + URLEncoder.encode(id, StandardCharsets.UTF_8).replace("+", "%20");
            client.send("PUT", path, "{'text': 'x'}").ok();
            assertThat(client.get(path).ok().get("id").asText()).isEqualTo(id);
        }
        assertThat(client.get("ids/documents").ok().findValuesAsText("id")).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(client.get("ids/documents/a/b.md").ok().get("id").asText()).isEqualTo("a/b.md");
        assertThat(client.get("ids/documents/a+b%20c").ok().get("id").asText()).isEqualTo("a+b c");
    }

    @Test
    void documentsMayComeAsAListAsLinesOrFromPlainCurl() {
        JsonNode ids = client.send("POST", "forms/documents", "[{'id': 'a', 'text': 'x'}, {'text': 'x'}]")
                .ok()
                .get("ids");
        assertThat(ids.get(0).asText()).isEqualTo("a");
        client.get("forms/documents/" + ids.get(1).asText()).ok();
        String lines = "{'id': 'b', 'text': 'x'}\r\n\r\n{'id': 'c', 'text': 'x'}\r\n";
        client.send("POST", "forms/documents", body(lines), "Content-Type", "application/x-ndjson")
                .ok();
        client.send(
                        "PUT",
                        "forms/documents/d",
                        body("{'text': '1+1=2 & 50%'}"),
                        "Content-Type",
                        "application/x-www-form-urlencoded")
                .ok();
        client.send("POST", "forms/documents", body("{'text': 'x'}")).ok();
        assertThat(client.get("forms/documents/d").ok().get("text").asText()).isEqualTo("1+1=2 & 50%");
        String linesAsCurlSendsThem = "{'text': 'x'}{'text': 'y'}";
        client.send("POST", "forms/documents", body(linesAsCurlSendsThem)).ok();
        assertThat(client.get("forms/stats").ok().get("documents").asInt()).isEqualTo(8);
    }

    @Test
    void listsArePaged() {
        for (String id : List.of("n/1", "n/2", "n/3", "other")) {
            client.send("PUT", "pages/documents/" + id, "{'facts': [['" + id + "', 'is', 'here']]}")
                    .ok();
        }
        assertThat(pages("pages/documents?prefix=n/&limit=2", "id")).containsExactly("n/1", "n/2", "n/3");
        assertThat(pages("pages/facts?limit=3", "document")).containsExactly("other", "n/3", "n/2", "n/1");
        assertThat(pages("pages/facts?about=OTHER", "document")).containsExactly("other");
    }

    @Test
    void aSearchRanksAndSaysWhenItWasCut() {
        client.send(
                        "POST",
                        "find/documents",
                        "[{'id': 'old', 'text': 'Red fox.', 'time': 1000}, {'id': 'new', 'text': 'Red hen.'}]")
                .ok();
        JsonNode best = client.get("find/search?q=red+fox&limit=1").ok();
        assertThat(best.findValuesAsText("document")).containsExactly("old");
        assertThat(best.get("truncated").asBoolean()).isTrue();
        assertThat(client.get("find/search?q=red").ok().findValuesAsText("document"))
                .containsExactly("new", "old");
        assertThat(client.get("find/search?q=red&as_of=2000-01-01").ok().findValuesAsText("document"))
                .containsExactly("old");
    }

    @Test
    void theDefaultSpaceAloneReadsAsEmptyBeforeItsFirstWrite() {
        assertThat(client.get("default/stats").ok().get("documents").asInt()).isZero();
        assertThat(client.get("default/search?q=milk").ok().get("passages")).isEmpty();
        client.get("unwritten/stats").isProblem(404, "no space \"unwritten\"");
    }

    @Test
    void spacesAreMadeListedAndDropped() {
        assertThat(client.send("PUT", "tenant").status()).isEqualTo(201);
        assertThat(client.send("PUT", "tenant").status()).isEqualTo(204);
        JsonNode space = client.get("tenant").ok();
        assertThat(client.get("/v1/spaces").ok().get("spaces")).contains(space);
        assertThat(client.get("tenant/stats").ok())
                .isEqualTo(json("{'documents': 0, 'sentences': 0, 'sentences_without_facts': 0, 'facts': 0, 'model': "
                        + space.get("model") + "}"));
        assertThat(client.send("DELETE", "tenant").status()).isEqualTo(204);
        client.send("DELETE", "tenant").isProblem(404, "no space \"tenant\"");
    }

    @Test
    void aNodeThatCanAnswerIsHealthy() {
        assertThat(client.get("/q/health/ready").ok().findValuesAsText("name")).contains("can answer");
        assertThat(client.get("/q/health/live").ok().findValuesAsText("name")).contains("stream");
    }

    private String whereIsTheMilk(String more) {
        return client.send("POST", "ask/ask", "{'question': 'Where is the milk?'" + more + "}")
                .ok()
                .at("/answers/0/text")
                .asText();
    }

    private List<String> pages(String path, String field) {
        JsonNode page = client.get(path).ok();
        List<String> values = new ArrayList<>(page.findValuesAsText(field));
        while (!page.get("next").isNull()) {
            page = client.get(path + "&cursor=" + page.get("next").asText()).ok();
            values.addAll(page.findValuesAsText(field));
        }
        return values;
    }

    @Test
    void aFileBecomesADocumentWhoseFactsCanBeListed() {
        client.send("POST", "file/files?name=notes/a.md", "# Moves\n\nMary went to the **garden**.\n")
                .ok();
        client.send("PUT", "file/documents/b", "{'text': 'John went to the office.'}")
                .ok();

        assertThat(client.get("file/documents").ok().findValuesAsText("id")).containsExactly("b", "notes/a.md");
        assertThat(client.get("file/facts?document=notes/a.md").ok().toString())
                .contains("garden")
                .doesNotContain("office");
        client.send("POST", "file/files?name=a.png", "?").isProblem(400, "a.png");
    }

    @Test
    void aFileInAFormIsRefusedAndNotStoredWithItsEnvelope() {
        String form = "--b\r\nContent-Disposition: form-data; name=file\r\n\r\nMary went home.\r\n--b--\r\n";
        client.send("POST", "form/files?name=a.txt", body(form), "Content-Type", "multipart/form-data; boundary=b")
                .isProblem(400, "--data-binary");
    }

    @Test
    void aReplyShowsItsStepsOrWhyItHasNoAnswer() {
        client.send("POST", "steps/documents", "{'text': 'John got the milk. John went to the garden.'}")
                .ok();

        JsonNode steps = client.send("POST", "steps/ask", "{'question': 'Where is the milk?'}")
                .ok()
                .get("steps");
        assertThat(steps).hasSize(2);
        assertThat(steps.get(0).toString()).contains("John").doesNotContain("garden");
        assertThat(steps.get(1).toString()).contains("garden");
        assertThat(client.send("POST", "steps/ask", "{'question': 'Where is Zanzibar?'}")
                        .ok()
                        .get("reason")
                        .asText())
                .isNotBlank();
    }

    @Test
    void aSearchTakesLuceneSyntaxAsWords() {
        client.send("POST", "syntax/documents", "{'text': 'Mary went to the garden. John sat.'}")
                .ok();

        for (String words : List.of("-garden", "text:garden^", "NOT garden", "(garden /[/ \\", "garden~9 *:*")) {
            JsonNode found = client.get("syntax/search?q=" + URLEncoder.encode(words, StandardCharsets.UTF_8))
                    .ok();
            assertThat(found.findValuesAsText("sentence")).as(words).containsExactly("Mary went to the garden.");
        }
    }
}
