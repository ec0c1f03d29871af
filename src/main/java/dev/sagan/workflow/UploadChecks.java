package dev.sagan.workflow;

import dev.sagan.artifacts.BlobStore;
import dev.sagan.artifacts.OutsideAccounts;
import dev.sagan.artifacts.Uploads;
import dev.sagan.experiments.Route;
import dev.sagan.plans.JobSpec;
import dev.sagan.plans.Plan;
import dev.sagan.plans.Problem;
import dev.sagan.plans.Upload;
import dev.sagan.plans.UploadTarget;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Project;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Tries each place that a plan uploads to, so that a wrong name or key shows before the job has run. */
@Component
class UploadChecks {
    private final Uploads uploads;
    private final OutsideAccounts accounts;
    private final BlobStore blobs;

    UploadChecks(Uploads uploads, OutsideAccounts accounts, BlobStore blobs) {
        this.uploads = uploads;
        this.accounts = accounts;
        this.blobs = blobs;
    }

    /** Throws a {@link PlanRefusal} that names each that cannot be written. */
    void check(Plan plan, Project project, Route route) {
        List<Problem> errors = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (JobSpec job : plan.jobs()) {
            for (Upload upload : job.uploads()) {
                try {
                    if (seen.add(upload.to())) {
                        check(UploadTarget.of(upload.to()), project, route);
                    }
                } catch (Refusal | IOException e) {
                    errors.add(new Problem(
                            job.line(),
                            "Nothing can be uploaded to " + upload.to() + ": " + e.getMessage()
                                    + (e instanceof Refusal ? "" : ".")));
                }
            }
        }
        if (!errors.isEmpty()) {
            throw new PlanRefusal(errors);
        }
    }

    private void check(UploadTarget target, Project project, Route route) throws IOException {
        switch (target) {
            case UploadTarget.Store() -> {
                if (!blobs.hasBucket()) {
                    throw Refusal.invalid(
                            "this server's store is a folder. Set SAGAN_STORE_URL, or leave `upload` out.");
                }
            }
            case UploadTarget.Bucket(var folder) -> {
                DistantInputs.requireAllowed(accounts.s3Address(), project, route);
                uploads.checkWritable(folder, project.id());
            }
            case UploadTarget.Hub(var folder) -> {
                DistantInputs.requireAllowed(accounts.hubAddress(), project, route);
                uploads.checkWritable(folder, project.id());
            }
        }
    }
}
