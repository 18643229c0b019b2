package dev.engram.machine.internal.read;

import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.networks.CrossEncoder;
import dev.engram.machine.internal.time.DateMention;
import dev.engram.machine.internal.time.Dates;
import java.util.Iterator;
import java.util.List;

/** Puts the claims for one question to the verifier, and tells them what it said and how well their sentences fit. */
record ClaimJudge(Sources sources, Timeline timeline, Verifier verifier, Updates updates) {
    ClaimJudge(Sources sources, Timeline timeline, Verifier verifier) {
        this(sources, timeline, verifier, new Updates(sources, timeline, verifier));
    }

    void judge(List<Claim> some) {
        Question question = sources.question();
        Iterator<Verdict> verdicts = verifier.judge(some.stream()
                        .map(claim -> new Verifier.Pair(
                                claim.line().premise(question),
                                Statement.of(timeline.wording(claim.line()), claim.words())))
                        .toList())
                .iterator();
        double[] relevance = question.explains()
                ? CrossEncoder.scores(
                        question.text(),
                        some.stream().map(claim -> claim.line().scene().text()).toList())
                : new double[some.size()];
        for (int i = 0; i < some.size(); i++) {
            Claim claim = some.get(i);
            claim.judged(verdicts.next());
            describe(claim);
            claim.signals()
                    .setOdds(
                            question.explains() ? Signal.EXPLAINED : Signal.AFFIRMED,
                            claim.verdict().affirms())
                    .set(Signal.SURELY_AFFIRMED, Math.max(0, claim.signals().get(Signal.AFFIRMED) - Math.log(12)))
                    .set(Signal.RELEVANCE, relevance[i] / 5);
            updates.weigh(claim, List.of(), Verdict::opposes, Verdict::affirms);
        }
    }

    /** All that can be told of a claim without the verifier. */
    void describe(Claim claim) {
        Question question = sources.question();
        claim.describe(question, sources, timeline);
        claim.signals()
                .set(Signal.ALL_WORDS, Terms.of(claim.line().premise(question)).containsAll(question.terms()))
                .set(Signal.OWN_SHARE, question.share(claim.line().ownTerms()))
                .set(Signal.ECHO, claim.words().isEmpty() ? 0 : question.echo(claim.words()))
                .set(Signal.LENGTH, Math.log1p(Word.split(claim.words()).size()));
        if (!question.explains() && !claim.words().isEmpty()) {
            describeKind(claim);
        }
    }

    private void describeKind(Claim claim) {
        Question question = sources.question();
        String words = claim.words();
        List<DateMention> dates = Dates.in(words, sources.today());
        claim.signals()
                .set(Signal.KIND, Math.log(0.1 + question.wants(words)))
                .set(
                        Signal.STRAY_DATE,
                        !question.asksWhen()
                                && question.wants(words) < 0.5
                                && dates.stream().anyMatch(date -> 2 * (date.end() - date.start()) > words.length()))
                .set(Signal.NO_DATE, question.asksWhen() && dates.isEmpty() && !Claim.hasNumber(words));
    }

    /** The question with some words for its answer, as later sentences are asked about it. */
    String statement(Claim claim) {
        return Statement.of(sources.question().timeless(), claim.words());
    }
}
