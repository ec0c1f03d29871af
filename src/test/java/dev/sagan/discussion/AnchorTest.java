package dev.sagan.discussion;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnchorTest {
    private static final String QUOTE = "warmup lowers the final loss";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A new start. Warmup lowers the final loss.",
                "- **warmup** lowers\r\n  the [final](https://example.org) `loss`",
                "<p>warmup\u00a0lowers the <b>final</b> loss</p>"
            })
    void aPassageThatIsMovedOrLaidOutAnewIsUnchanged(String text) {
        assertThat(Anchor.in(text, QUOTE)).isEqualTo(new Anchor(Anchor.State.UNCHANGED, QUOTE));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "warmup raises the final loss",
                "warmup lowers the loss",
                "warmup lowers the mean final loss",
                "warmup lowers the final error"
            })
    void anEditedPassageIsFoundAsItNowReads(String passage) {
        assertThat(Anchor.in("The loss is final. We saw that " + passage + " in each run.", QUOTE))
                .isEqualTo(new Anchor(Anchor.State.EDITED, passage));
    }

    @Test
    void aQuotedSentenceIsFoundToItsNewEnd() {
        assertThat(Anchor.in(
                                "The mean score is 0.64, from 0.56 to 0.71. More follows.",
                                "The mean score is 0.64, as hoped.")
                        .passage())
                .isEqualTo("The mean score is 0.64, from 0.56 to 0.71.");
    }

    @Test
    void aChangedSignIsAnEdit() {
        assertThat(Anchor.in("It moved by -0.3 points.", "moved by 0.3 points"))
                .isEqualTo(new Anchor(Anchor.State.EDITED, "moved by -0.3 points."));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "The loss is high, and warmup is short."})
    void aPassageOfWhichLittleIsLeftIsGone(String text) {
        assertThat(Anchor.in(text, QUOTE)).isEqualTo(new Anchor(Anchor.State.GONE, QUOTE));
    }
}
