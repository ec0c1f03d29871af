package dev.sagan.plans;

import java.util.ArrayList;
import java.util.List;

/**
 * An entry of a job's {@code upload}. Stored in seals.
 *
 * @param output one of the job's output patterns
 * @param to an {@link UploadTarget}, as written
 */
public record Upload(String output, String to) {
    static List<Upload> read(Fields fields, List<OutputPattern> outputs, boolean outputsKnown) {
        List<Upload> uploads = new ArrayList<>();
        fields.entries("upload", "{model: hf://owner/name}")
                .forEach((written, value) -> value.text().ifPresent(to -> {
                    try {
                        OutputPattern output = OutputPattern.of(written);
                        if (outputsKnown && !outputs.contains(output)) {
                            value.error("`" + written
                                    + "` is not in this job's `outputs`. List it there too, written the same.");
                        }
                        UploadTarget.of(to);
                        uploads.add(new Upload(output.text(), to));
                    } catch (IllegalArgumentException e) {
                        value.error(String.valueOf(e.getMessage()));
                    }
                }));
        return uploads;
    }
}
