package dev.sagan.web.result;

import dev.sagan.results.CleanResult;
import dev.sagan.writeups.Confidence;
import dev.sagan.results.ResultText;
import org.jspecify.annotations.Nullable;

public record EditResultPage(CleanResult result, Form form) {
    public record Form(String title, String claim, @Nullable Confidence confidence, String body) {
        static Form of(ResultText text) {
            return new Form(ResultTitle.of(text.title()).claim(), text.claim(), text.confidence(), text.bodyMd());
        }

        /** The title and the body repeat the confidence, so they follow it. */
        ResultText replacing(ResultText old) {
            var newTitle = new ResultTitle(
                    ResultTitle.of(title.strip()).claim(),
                    ResultTitle.of(old.title()).namesConfidence());
            String newBody = confidence == null
                    ? body
                    : body.replaceAll("(?m)^Confidence: (LOW|MODERATE|HIGH)\\b", "Confidence: " + confidence);
            return new ResultText(newTitle.stored(confidence), claim.strip(), newBody, confidence);
        }
    }
}
