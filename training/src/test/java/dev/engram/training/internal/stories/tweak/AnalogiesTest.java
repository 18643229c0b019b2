package dev.engram.training.internal.stories.tweak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.machine.internal.encode.stories.Template;
import dev.engram.machine.internal.model.Wording;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class AnalogiesTest {
    private static final Template TAKING = new Template(0, 0, 1, false);
    private static final Template DROPPING = new Template(0, 0, 1, true);

    private final NavigableMap<Wording, List<Template>> known = new TreeMap<>();
    private final NavigableSet<Wording> silent = new TreeSet<>();

    @Test
    void aWordThatTwoWordingsDoWithoutIsOptionalInOthers() {
        know(TAKING, "_ got _ there", "_ took _ there");
        know(DROPPING, "_ dropped _", "_ dropped _ there", "_ left _");
        assertThat(extended()).doesNotContainKey(new Wording("_ got _"));

        know(DROPPING, "_ left _ there");
        silent.add(new Wording("_ took _"));

        assertThat(extended())
                .containsEntry(new Wording("_ got _"), List.of(TAKING))
                .doesNotContainKey(new Wording("_ took _"));
    }

    @Test
    void aPronounCarriesOverWithItsBlanksRenumbered() {
        know(TAKING, "_ got _", "_ took _");
        know(new Template(0, Template.CONTEXT, 0, false), "then she got _", "then she took _");
        know(new Template(1, 1, 0, false), "_ was hired by _");

        assertThat(extended())
                .containsEntry(
                        new Wording("then she was hired by _"), List.of(new Template(1, 0, Template.CONTEXT, false)));
    }

    @Test
    void aPronounCarriesOverWhereTheVerbComesFirst() {
        know(TAKING, "fuair _ _", "thóg _ _");
        know(new Template(0, Template.CONTEXT, 0, false), "fuair sí _", "thóg sí _");
        know(DROPPING, "chaill _ _");

        assertThat(extended())
                .containsEntry(new Wording("chaill sí _"), List.of(new Template(0, Template.CONTEXT, 0, true)));
    }

    @Test
    void aPlaceWithManyFillersOpensUnlessOneChangesTheMeaning() {
        for (int year = 1990; year < 2000; year++) {
            know(TAKING, "in " + year + " _ got _", "_ verb" + year + " the _");
        }
        know(DROPPING, "_ dropped the _");

        assertThat(extended())
                .containsEntry(new Wording("in _ _ got _"), List.of(new Template(0, 1, 2, false)))
                .doesNotContainKey(new Wording("_ _ the _"));
    }

    private void know(Template template, String... patterns) {
        for (String pattern : patterns) {
            known.put(new Wording(pattern), List.of(template));
        }
    }

    private Map<Wording, List<Template>> extended() {
        Structure structure = new Structure(Structure.EMPTY.schema(), known, new TreeMap<>());
        return Analogies.extend(new Experience(structure, silent, new TreeMap<>(), new TreeMap<>()))
                .templates();
    }
}
