package dev.sagan.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.web.page.Prose;
import gg.jte.output.StringOutput;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;

class NumberMentionsTest {

    private static final String TEXT = """
            #1 and (#2), **#3**, #4's, <b>#5</b>.

            Not `#6`, [#7](https://example.org), https://example.org/a#8, C#9, #10a, #011, é#12, ?a=#13 or #12345678901.

                #14
            """;

    @Test
    void whatLinksIsWhatLinksBack() {
        StringOutput html = new StringOutput();
        Prose.linked(TEXT).writeTo(html);

        assertThat(NumberMentions.in(TEXT)).containsExactly(1, 2, 3, 4, 5);
        assertThat(Jsoup.parse(html.toString()).select("a[href^=/e/]").eachAttr("href"))
                .containsExactly("/e/1", "/e/2", "/e/3", "/e/4", "/e/5");
        assertThat(html.toString()).contains("&lt;b&gt;").doesNotContain("<b>");
    }

    @Test
    void aColourInHtmlIsNoMention() {
        assertThat(NumberMentions.in(
                        "<style>p { color: #333 }</style><div style=\"color: #444\"><p>As in #5.</p></div>"))
                .containsExactly(5);
    }
}
