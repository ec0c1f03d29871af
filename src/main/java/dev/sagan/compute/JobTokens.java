package dev.sagan.compute;

import static dev.sagan.platform.schema.Tables.JOBS;

import dev.sagan.platform.RandomTokens;
import dev.sagan.platform.Sha256;
import java.util.Optional;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** A job's token names that job, until it ends. It is no credential of the owner's: a route that takes one asks here. */
@Service
public class JobTokens {
    // A shape that the redactor knows, so the token is masked wherever a job prints it, though only its hash is kept.
    public static final String PREFIX = "sk_job_";

    private final DSLContext db;

    JobTokens(DSLContext db) {
        this.db = db;
    }

    /** Replaces any that the job had. */
    String issue(Job job) {
        String token = PREFIX + RandomTokens.next();
        db.update(JOBS)
                .set(JOBS.TOKEN_SHA256, Sha256.of(token))
                .where(JOBS.ID.eq(job.id()))
                .execute();
        return token;
    }

    /** Empty for a token that is unknown, or whose job has ended. */
    public Optional<Job> jobOf(String token) {
        return db.fetchOptional(JOBS, JOBS.TOKEN_SHA256.eq(Sha256.of(token)), JOBS.ENDED_AT.isNull())
                .map(JobRows::read);
    }
}
