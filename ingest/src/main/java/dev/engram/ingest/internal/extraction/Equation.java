package dev.engram.ingest.internal.extraction;

import java.util.stream.Collectors;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Writes an equation of Office on one line, so that a half is 1/2 and not 12. */
final class Equation {
    private Equation() {}

    static String of(Element xml) {
        return switch (Xml.name(xml)) {
            case "t" -> xml.wholeText();
            case "del", "rPr" -> "";
            case "f" -> " " + grouped(Xml.child(xml, "num")) + "/" + grouped(Xml.child(xml, "den")) + " ";
            case "sup" -> marked("^", xml);
            case "sub", "lim" -> marked("_", xml);
            case "rad" -> marked(" root ", Xml.child(xml, "deg")) + "√" + grouped(Xml.child(xml, "e"));
            case "d" ->
                sign(xml, "dPr", "begChr", "(")
                        + joined(xml, sign(xml, "dPr", "sepChr", "|"))
                        + sign(xml, "dPr", "endChr", ")");
            case "nary" -> sign(xml, "naryPr", "chr", "∫") + joined(xml, "");
            case "func" -> joined(xml, " ");
            case "mr" -> joined(xml, ", ");
            case "m", "eqArr" -> joined(xml, "; ");
            default -> joined(xml, "");
        };
    }

    private static String joined(Element xml, String separator) {
        return xml.children().stream()
                .map(Equation::of)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(separator));
    }

    private static String marked(String mark, @Nullable Element xml) {
        String inner = grouped(xml);
        return inner.isEmpty() ? "" : mark + inner + " ";
    }

    private static String grouped(@Nullable Element xml) {
        String inner = xml == null ? "" : joined(xml, "").strip();
        return inner.matches("\\p{L}?|[\\d.]+") ? inner : "(" + inner + ")";
    }

    private static String sign(Element xml, String properties, String name, String usual) {
        return Xml.child(xml, properties, name) == null ? usual : Xml.value(xml, properties, name);
    }
}
