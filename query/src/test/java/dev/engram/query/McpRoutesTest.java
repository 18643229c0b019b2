package dev.engram.query;

import static dev.engram.query.Client.body;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class McpRoutesTest {
    private static final String PING = "{'jsonrpc': '2.0', 'id': 7, 'method': 'ping'}";
    private static final String NOTIFICATION = "{'jsonrpc': '2.0', 'method': 'notifications/initialized'}";

    @TestHTTPResource
    URI root;

    @Test
    void aKnownVersionIsEchoedAndAnyOtherGetsTheLatest() {
        for (String known : List.of("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")) {
            assertThat(negotiated(known, "{}")).isEqualTo(known);
        }
        assertThat(negotiated("2024-01-01", "{}")).isEqualTo("2025-11-25");
        assertThat(negotiated("2099-01-01", "{}")).isEqualTo("2025-11-25");
    }

    @Test
    void aClientMayDeclareAnyCapability() {
        assertThat(negotiated("2025-11-25", """
                        {'sampling': {'tools': {}, 'context': {}}, 'roots': {'listChanged': true, 'more': 1},
                         'elicitation': {'form': {'applyDefaults': true}, 'url': {}},
                         'tasks': {'list': {}, 'requests': {'sampling': {'createMessage': {}}}},
                         'experimental': {'a': {}}, 'unheardOf': {'b': []}}""")).isEqualTo("2025-11-25");
    }

    @Test
    void aRequestInAVersionThatWasNotOfferedIsRefused() {
        assertThat(post(PING, "2025-06-18").ok().has("result")).isTrue();
        post(PING, "2099-01-01").isProblem(400, "2025-11-25");
    }

    @Test
    void aBatchGetsAResponseForEachRequest() {
        assertThat(post("[" + NOTIFICATION + ", " + PING + ", 5]", "2025-03-26").ok())
                .isEqualTo(Client.json("""
                        [{'jsonrpc': '2.0', 'id': 7, 'result': {}},
                         {'jsonrpc': '2.0', 'id': null,
                          'error': {'code': -32600, 'message': 'This is not a JSON-RPC message.'}}]"""));
        assertThat(post("[" + NOTIFICATION + "]", "2025-03-26").status()).isEqualTo(202);
    }

    @Test
    void anUndeclaredArgumentIsAnErrorAndNothingIsDone() {
        JsonNode refused = request("tools/call", "{'name': 'remember', 'arguments': {'text': 'Hi.', 'date': '2020'}}");

        assertThat(refused.get("isError").booleanValue()).isTrue();
        assertThat(refused.at("/content/0/text").asText()).contains("no argument \"date\"", "time");
        assertThat(new Client(root).get("agent/stats").status()).isEqualTo(404);
        assertThat(request("tools/list", "{}").get("tools"))
                .isNotEmpty()
                .allMatch(tool -> !tool.at("/inputSchema/additionalProperties").asBoolean(true));
    }

    private String negotiated(String version, String capabilities) {
        String initialize = """
                {'jsonrpc': '2.0', 'id': 1, 'method': 'initialize',
                 'params': {'protocolVersion': '%s', 'capabilities': %s, 'clientInfo': {'name': 'a', 'version': '1'}}}""";
        return post(initialize.formatted(version, capabilities), version)
                .ok()
                .at("/result/protocolVersion")
                .asText();
    }

    private JsonNode request(String method, String params) {
        return post("{'jsonrpc': '2.0', 'id': 1, 'method': '" + method + "', 'params': " + params + "}", "2025-11-25")
                .ok()
                .get("result");
    }

    private Client.Result post(String message, String version) {
        return new Client(root).send("POST", "/mcp/agent", body(message), "MCP-Protocol-Version", version);
    }
}
