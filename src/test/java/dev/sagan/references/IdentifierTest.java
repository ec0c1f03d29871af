package dev.sagan.references;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdentifierTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1706.03762v7                                          | arxiv:1706.03762
            arXiv: 1706.03762 [cs.CL]                             | arxiv:1706.03762
            https://arxiv.org/pdf/1706.03762v2.pdf                | arxiv:1706.03762
            arxiv.org/abs/1706.03762?context=cs                   | arxiv:1706.03762
            https://doi.org/10.48550/arXiv.1706.03762             | arxiv:1706.03762
            https://huggingface.co/papers/1706.03762              | arxiv:1706.03762
            math.GT/0309136v1                                     | arxiv:math/0309136
            DOI: 10.1038/NATURE14539.                             | doi:10.1038/nature14539
            https://dx.doi.org/10.1016%2FS0140-6736(20)30183-5    | doi:10.1016/s0140-6736(20)30183-5
            HTTP://WWW.Example.org/Post/?utm_source=x&b=2&a=1#top | url:example.org/Post?a=1&b=2
            example.org/café                                      | url:example.org/caf%C3%A9
            https://openreview.net/pdf?id=Ab1                     | url:openreview.net/forum?id=Ab1
            https://notarxiv.org/abs/1706.03762                   | url:notarxiv.org/abs/1706.03762
            """)
    void everyWayOfNamingAPaperHasOneKey(String typed, String key) {
        assertThat(Identifier.parse("\u00A0" + typed + "\n").map(Identifier::key))
                .contains(key);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "attention",
                "1713.03762",
                "javascript:alert(1)",
                "file:///etc/hosts",
                "https://me:pw@example.org/"
            })
    void anythingElseIsNoIdentifier(String typed) {
        assertThat(Identifier.parse(typed)).isEmpty();
    }

    @Test
    void findsThePapersThatProseCites() {
        assertThat(PaperMentions.in("""
                        We follow [Attention Is All You Need](https://arxiv.org/abs/1706.03762v5) and [this post](https://example.org/a).
                        Adam (Kingma and Ba, 2014; arXiv:1412.6980) reached 0.1234 at step 2401.00001 (doi:10.1016/S0140-6736(20)30183-5).
                        - Hu et al. (2021). "LoRA: Low-Rank Adaptation". https://arxiv.org/pdf/2106.09685.pdf
                        Roe et al. (2023), *Sleeping Models Tell No Lies*, found that "the effect is gone by then".
                        Hu et al. (2021) say so in arXiv:2106.09685, and it is known (Doe et al., 2022).
                        ```
                        arXiv:2222.22222 arXiv:2201.22222
                        ```
                        """))
                .containsExactly(
                        new Mention("Attention Is All You Need", "arXiv:1706.03762", "Attention Is All You Need"),
                        new Mention("arXiv:1412.6980", "arXiv:1412.6980", null),
                        new Mention("doi:10.1016/s0140-6736(20)30183-5", "doi:10.1016/s0140-6736(20)30183-5", null),
                        new Mention("LoRA: Low-Rank Adaptation", "arXiv:2106.09685", "LoRA: Low-Rank Adaptation"),
                        new Mention("Sleeping Models Tell No Lies", null, "Sleeping Models Tell No Lies"),
                        new Mention("Doe et al. 2022", null, null));
        assertThat(PaperMentions.in(
                        "- [Attention Is All You Need](<https://arxiv.org/abs/1706.03762>) (Vaswani et al., 2017)"))
                .containsExactly(
                        new Mention("Attention Is All You Need", "arXiv:1706.03762", "Attention Is All You Need"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            attention is all you need | Attention Is All You Need                              | true
            LoRA: Low-Rank Adaptation | LoRA: Low-Rank Adaptation of Large Language Models     | true
            Attention Is All You Need | Patches Are All You Need?                              | false
            Large Language Models     | Large Language Models Can Be Easily Distracted by Rain | false
            """)
    void aTitleMayBeShortenedButNotAnothers(String cited, String real, boolean same) {
        assertThat(PaperMentions.isSameTitle(cited, real)).isEqualTo(same);
    }
}
