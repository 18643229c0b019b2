package dev.engram.query;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.machine.Answer;
import dev.engram.machine.Evidence;
import dev.engram.machine.Reply;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OpenApiTest {
    @TestHTTPResource
    URI root;

    @Test
    void theDescriptionHasExactlyTheRoutesOfTheCode() {
        List<String> routes = new ArrayList<>();
        for (Class<?> type : List.of(
                SpaceRoutes.class,
                DocumentRoutes.class,
                ListRoutes.class,
                AnswerRoutes.class,
                ReencodeRoutes.class,
                TeachRoutes.class,
                ForgettingRoutes.class,
                StoreRoutes.class,
                StatusRoutes.class,
                McpRoutes.class)) {
            for (Method method : type.getDeclaredMethods()) {
                Path path = method.getAnnotation(Path.class);
                for (Annotation annotation : method.getAnnotations()) {
                    HttpMethod verb = annotation.annotationType().getAnnotation(HttpMethod.class);
                    if (verb != null) {
                        routes.add(verb.value().toLowerCase(Locale.ROOT) + " "
                                + type.getAnnotation(Path.class).value()
                                + (path == null ? "" : "/" + path.value().replace(":.+", "")));
                    }
                }
            }
        }
        List<String> described = new ArrayList<>();
        description()
                .get("paths")
                .properties()
                .forEach(path -> path.getValue().properties().stream()
                        .filter(operation -> operation.getValue().has("responses"))
                        .forEach(operation -> described.add(operation.getKey() + " " + path.getKey())));
        assertThat(described).isNotEmpty().containsExactlyInAnyOrderElementsOf(routes);
    }

    @Test
    void theSchemasOfAReplyHaveItsFields() {
        JsonNode schemas = description().at("/components/schemas");
        for (Class<?> type : List.of(Reply.class, Answer.class, Evidence.class)) {
            assertThat(schemas.get(type.getSimpleName()).get("properties").fieldNames())
                    .toIterable()
                    .containsExactlyInAnyOrderElementsOf(Arrays.stream(type.getRecordComponents())
                            .map(RecordComponent::getName)
                            .map(name -> name.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT))
                            .toList());
        }
    }

    private JsonNode description() {
        return new Client(root).get("/q/openapi?format=json").ok();
    }
}
