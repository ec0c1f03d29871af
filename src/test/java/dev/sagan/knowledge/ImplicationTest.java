package dev.sagan.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.evidence.Verdict;
import dev.sagan.writeups.Confidence;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImplicationTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SUPPORTED              |               | HIGH     | DRAFT     | LOW      | FOR SUPPORTED LOW
            SUPPORTED              |               | HIGH     | ACTIVE    | MODERATE | FOR SUPPORTED MODERATE
            SUPPORTED SUPPORTED    |               | HIGH     | SUPPORTED | LOW      | FOR SUPPORTED MODERATE
            SUPPORTED              |               | MODERATE | SUPPORTED | MODERATE | FOR SUPPORTED MODERATE
            SUPPORTED              |               |          | SUPPORTED | LOW      | FOR SUPPORTED LOW
            SUPPORTED              | other refuted | HIGH     | SUPPORTED | LOW      | FOR SUPPORTED LOW
            SUPPORTED              | exploratory   | HIGH     | ACTIVE    | LOW      | FOR ACTIVE LOW
            SUPPORTED              |               | HIGH     | WEAKENED  | LOW      | FOR ACTIVE LOW
            SUPPORTED              |               | HIGH     | FALSIFIED | LOW      | FOR WEAKENED LOW
            REFUTED                |               | HIGH     | SUPPORTED | HIGH     | AGAINST WEAKENED MODERATE
            REFUTED                |               | HIGH     | WEAKENED  | LOW      | AGAINST FALSIFIED LOW
            REFUTED                | exploratory   | HIGH     | WEAKENED  | MODERATE | AGAINST WEAKENED LOW
            SUPPORTED REFUTED      |               | HIGH     | SUPPORTED | HIGH     | AGAINST WEAKENED HIGH
            SUPPORTED INCONCLUSIVE |               | HIGH     | ACTIVE    | LOW      | NEITHER ACTIVE LOW
            INCONCLUSIVE           | other refuted | HIGH     | SUPPORTED | HIGH     | NEITHER SUPPORTED HIGH
            UNINTERPRETABLE        |               | LOW      | DRAFT     | LOW      | NEITHER ACTIVE LOW
                                   |               | HIGH     | WEAKENED  | HIGH     | NEITHER WEAKENED HIGH
            """)
    void verdictsMoveABeliefNoFurtherThanTheyBearOut(
            String main,
            String caveat,
            Confidence ofResult,
            BeliefStatus status,
            Confidence confidence,
            String expected) {
        List<Verdict> verdicts = Stream.ofNullable(main)
                .flatMap(Pattern.compile(" ")::splitAsStream)
                .map(Verdict::valueOf)
                .toList();
        var outcome = new Implication.Outcome(
                "H1", verdicts, "other refuted".equals(caveat), "exploratory".equals(caveat), ofResult);

        Implication implied = Implication.of(outcome, status, confidence);

        assertThat(implied.bearing() + " " + implied.status() + " " + implied.confidence())
                .isEqualTo(expected);
    }
}
