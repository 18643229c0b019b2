package dev.engram.ingest.internal.extraction;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** What a Word file's styles, and the styles that they are based on, make of a paragraph or a run. */
final class WordStyles {
    private static final int DEEPEST = 20;

    private final Map<String, Element> byId = new HashMap<>();

    void add(Element styles) {
        styles.children().forEach(style -> byId.put(Xml.attribute(style, "styleId"), style));
    }

    /** A style that is not defined goes by its id. */
    List<String> names(Element paragraph) {
        String id = Xml.value(paragraph, "pPr", "pStyle");
        return byId.containsKey(id)
                ? chain(id).map(style -> Xml.value(style, "name")).toList()
                : List.of(id);
    }

    int outline(Element paragraph) {
        return Xml.number(Xml.attribute(first(owners(paragraph), "pPr", "outlineLvl"), "val"), 9);
    }

    /** A run's own, or else its style's, or else that of its paragraph's style. */
    @Nullable
    Element property(Element run, Element paragraph, String name) {
        return first(
                Stream.of(Stream.of(run), chain(Xml.value(run, "rPr", "rStyle")), owners(paragraph))
                        .flatMap(each -> each),
                "rPr",
                name);
    }

    boolean isShown(Element run, Element paragraph) {
        return Stream.of("vanish", "strike", "dstrike")
                .map(name -> property(run, paragraph, name))
                .allMatch(property ->
                        property == null || Xml.attribute(property, "val").matches("0|false|off"));
    }

    private Stream<Element> owners(Element paragraph) {
        return Stream.concat(Stream.of(paragraph), chain(Xml.value(paragraph, "pPr", "pStyle")));
    }

    private Stream<Element> chain(String id) {
        return Stream.iterate(
                        id,
                        next -> !next.isEmpty() && byId.containsKey(next),
                        next -> Xml.value(byId.get(next), "basedOn"))
                .limit(DEEPEST)
                .map(byId::get);
    }

    private static @Nullable Element first(Stream<Element> owners, String... path) {
        return owners.flatMap(owner -> Stream.ofNullable(Xml.child(owner, path)))
                .findFirst()
                .orElse(null);
    }
}
