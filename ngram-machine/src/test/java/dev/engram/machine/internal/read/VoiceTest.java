package dev.engram.machine.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class VoiceTest {
    private final Voice voice = new Voice("Ada", "Bo $1");

    @Test
    void pronounsBecomeTheNamesOfTheTwoWhoTalk() {
        assertThat(voice.named("i’m sure my aunt gave you yours, and I have told her you're here"))
                .isEqualTo("Ada is sure Ada's aunt gave Bo $1 Bo $1's, and Ada has told her Bo $1 is here");
    }

    @Test
    void quotationsIdentifiersAndUnknownPeopleStayAsTheyAre() {
        String sentence = "Cy said \"I quit\" about my-app, i.e. the coal mine at me@example.org";

        assertThat(voice.named(sentence)).isEqualTo(sentence);
        assertThat(new Voice("Ada", null).named("I owe you")).isEqualTo("Ada owe you");
        assertThat(Voice.NOBODY.named("I owe you")).isEqualTo("I owe you");
    }

    @Test
    void aRomanNumeralIsNoFirstPerson() {
        assertThat(Voice.isOwn("Where do I live?")).isTrue();
        assertThat(Voice.isOwn("Who crowned Charles I?")).isFalse();
    }
}
