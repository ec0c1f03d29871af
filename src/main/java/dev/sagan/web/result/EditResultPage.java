package dev.sagan.web.result;

import dev.sagan.results.Catalogue;
import dev.sagan.results.CleanResult;
import dev.sagan.results.ResultChange;
import dev.sagan.results.ResultEditor;
import dev.sagan.results.ResultText;
import dev.sagan.writeups.Confidence;
import dev.sagan.writeups.Wording;
import org.jspecify.annotations.Nullable;

/** The editor. Once the result is accepted, an unbound number needs its waiver as it is saved. */
public record EditResultPage(
        CleanResult result, Form form, ResultEditor.Preview preview, Catalogue placeholders, boolean accepted) {
    public record Form(
            String title,
            String claim,
            @Nullable Confidence confidence,
            String body,
            @Nullable String waiverReason) {
        static Form of(ResultText text) {
            Wording source = text.source();
            return new Form(
                    ResultTitle.of(source.title()).claim(), source.claim(), text.confidence(), source.bodyMd(), null);
        }

        /** The form has the title without its confidence. */
        ResultChange changing(ResultText old) {
            var newTitle = new ResultTitle(
                    ResultTitle.of(title.strip()).claim(),
                    old.confidence() == null
                            || ResultTitle.of(old.title()).namesConfidence()
                            || ResultTitle.of(title.strip()).namesConfidence());
            return new ResultChange(newTitle.stored(confidence), claim.strip(), body, before -> confidence);
        }
    }
}
