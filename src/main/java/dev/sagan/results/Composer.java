package dev.sagan.results;

import dev.sagan.artifacts.BlobStore;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Texts;
import dev.sagan.writeups.Checks;
import dev.sagan.writeups.Confidence;
import dev.sagan.writeups.Explorations;
import dev.sagan.writeups.Filled;
import dev.sagan.writeups.Wording;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Fills a write-up in from stored outputs, whoever wrote it. It reads files, so is not for a transaction. */
@Service
public class Composer {
    private final BlobStore blobs;
    private final Figures figures;

    Composer(BlobStore blobs, Figures figures) {
        this.blobs = blobs;
        this.figures = figures;
    }

    /** A record that Sagan did not run has no grounds: only its uploaded figures are filled in, and nothing is checked. */
    public Composed compose(
            UUID resultId, Wording written, @Nullable Confidence confidence, @Nullable Grounds grounds) {
        Wording source = Wording.from(part -> Texts.storable(written.of(part)));
        if (grounds == null) {
            RunResolver resolver = resolver(resultId, null, List.of());
            Filled filled = Filled.of(source, resolver);
            return new Composed(filled, confidence, resolver.figures(), filled.faults());
        }
        Explorations explorations =
                Explorations.in(source.bodyMd(), grounds.report().plan().predictions());
        RunResolver resolver = resolver(resultId, grounds, explorations.predictions());
        Filled found = Filled.of(source, resolver);
        Filled filled = new Filled(
                source,
                found.text(),
                found.bindings(),
                Stream.concat(explorations.faults().stream(), found.faults().stream())
                        .toList());
        return new Composed(filled, confidence, resolver.figures(), Checks.of(filled, confidence, grounds.facts()));
    }

    RunResolver resolver(UUID resultId, @Nullable Grounds grounds, List<Prediction> explorations) {
        return new RunResolver(resultId, grounds, explorations, blobs, figures);
    }
}
