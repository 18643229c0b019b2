package dev.engram.ingest.internal.text;

/** The kinds of character that lines and sentences are told by. */
final class Characters {
    private Characters() {}

    static boolean isSpace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }

    static boolean isStop(char character) {
        return ".!?。！？।".indexOf(character) >= 0;
    }

    static boolean isCloser(char character) {
        return "\"')]’”»⁰¹²³⁴⁵⁶⁷⁸⁹".indexOf(character) >= 0;
    }

    static boolean hasWords(String text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (Character.isLetterOrDigit(text.codePointAt(at))) {
                return true;
            }
        }
        return false;
    }

    static boolean isAccent(char character) {
        return character > '~' && Character.getType(character) == Character.NON_SPACING_MARK;
    }
}
