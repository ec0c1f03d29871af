package dev.sagan.results;

import dev.sagan.artifacts.Artifacts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import dev.sagan.writeups.Checks;
import dev.sagan.writeups.Confidence;
import dev.sagan.writeups.Wording;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Saves what the owner or a client writes. Placeholders are filled in first, outside the transaction, as that reads files. */
@Service
public class ResultEditor {
    private final Transactions transactions;
    private final CleanResults results;
    private final Artifacts artifacts;
    private final Composer composer;
    private final ResultChecks checks;
    private final Waivers waivers;

    /** Its text is null if a part is blank or too long. */
    public record Preview(@Nullable ResultText text, ResultCheck check) {}

    ResultEditor(
            Transactions transactions,
            CleanResults results,
            Artifacts artifacts,
            Composer composer,
            ResultChecks checks,
            Waivers waivers) {
        this.transactions = transactions;
        this.results = results;
        this.artifacts = artifacts;
        this.composer = composer;
        this.checks = checks;
        this.waivers = waivers;
    }

    public CleanResult create(
            CleanResult.Source source,
            Wording written,
            @Nullable Confidence confidence,
            List<UUID> artifactIds,
            Actor author) {
        UUID id = UUID.randomUUID();
        Grounds grounds =
                checks.groundsOf(source, () -> artifacts.withIds(artifactIds)).orElse(null);
        return results.create(
                new Draft(
                        id,
                        source,
                        composer.compose(id, written, confidence, grounds).text(),
                        artifactIds),
                ResultStatus.DRAFT,
                author);
    }

    /** What saving would give. Nothing is stored. */
    public Preview preview(UUID id, ResultChange change) {
        CleanResult result = results.get(id);
        Grounds grounds = checks.groundsOf(result).orElse(null);
        Composed composed = compose(result, change, grounds);
        return new Preview(
                composed.preview().orElse(null), ResultCheck.of(grounds != null, composed.remarks(), waivers.of(id)));
    }

    /**
     * Starts again if another edit is saved while this one is being filled in.
     *
     * @param waiverReason waives every number that the new text leaves unbound; the caller has checked that the owner gives it
     * @param andThen runs in the transaction that saves
     */
    public CleanResult edit(
            UUID id, ResultChange change, Actor editor, @Nullable String waiverReason, Runnable andThen) {
        while (true) {
            CleanResult seen = results.get(id);
            ResultText after =
                    compose(seen, change, checks.groundsOf(seen).orElse(null)).text();
            boolean saved = transactions.call(() -> {
                CleanResult locked = results.lock(id);
                if (!locked.text().equals(seen.text())) {
                    return false;
                }
                if (waiverReason != null) {
                    checks.of(locked, after)
                            .unbound()
                            .forEach(number -> waivers.add(locked, number, waiverReason, editor));
                }
                if (!after.equals(locked.text())) {
                    requireStillSound(locked, after);
                    results.edit(id, before -> after, editor);
                }
                andThen.run();
                return true;
            });
            if (saved) {
                return results.get(id);
            }
        }
    }

    public CleanResult restore(UUID id, UUID versionId) {
        return transactions.call(() -> {
            requireStillSound(results.lock(id), results.version(id, versionId).text());
            return results.restore(id, versionId);
        });
    }

    private Composed compose(CleanResult result, ResultChange change, @Nullable Grounds grounds) {
        ResultText old = result.text();
        Confidence confidence = change.confidence().apply(old.confidence());
        Wording source = grounds == null
                ? change.sourceAfter(old)
                : ResultChange.following(change.sourceAfter(old), old.confidence(), confidence);
        if (source.equals(old.source())
                && (grounds == null || grounds.staleIn(old).isEmpty())) {
            return new Composed(
                    old.filled(),
                    confidence,
                    old.figures(),
                    grounds == null ? List.of() : Checks.of(old.filled(), confidence, grounds.facts()));
        }
        return composer.compose(result.id(), source, confidence, grounds);
    }

    private void requireStillSound(CleanResult locked, ResultText after) {
        if (checks.isAccepted(locked)) {
            checks.of(locked, after)
                    .requireOk(
                            "This result is accepted, so a new version must pass its checks. Nothing was saved.",
                            "Mend the text, or save it with a reason to waive its unbound numbers (waiverReason).");
        }
    }
}
