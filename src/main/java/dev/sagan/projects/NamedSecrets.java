package dev.sagan.projects;

import static dev.sagan.platform.schema.Tables.NAMED_SECRETS;
import static dev.sagan.platform.schema.Tables.PROJECT_SECRETS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.platform.Redactor;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.database.Transactions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** The owner's secrets for jobs, and which projects allow each. A value leaves only on behalf of such a project. */
@Service
public class NamedSecrets {
    private static final Pattern NAME = Pattern.compile("(?!SAGAN_)[A-Za-z_][A-Za-z0-9_]{0,99}");

    private final DSLContext db;
    private final Transactions transactions;
    private final Secrets secrets;
    private final Projects projects;

    NamedSecrets(DSLContext db, Transactions transactions, Secrets secrets, Projects projects) {
        this.db = db;
        this.transactions = transactions;
        this.secrets = secrets;
        this.projects = projects;
    }

    public List<NamedSecret> all() {
        Map<String, List<UUID>> allowed =
                db.selectFrom(PROJECT_SECRETS).fetchGroups(PROJECT_SECRETS.NAME, PROJECT_SECRETS.PROJECT_ID);
        return db.selectFrom(NAMED_SECRETS)
                .orderBy(NAMED_SECRETS.NAME)
                .fetch(row -> new NamedSecret(
                        row.getName(), allowed.getOrDefault(row.getName(), List.of()), row.getUpdatedAt()));
    }

    /** White space round the value is dropped, as pasting and piping add it. */
    public NamedSecret set(String name, String typed) {
        // The name is not repeated, in case it is the value.
        if (!NAME.matcher(name).matches()) {
            throw Refusal.invalid(
                    "A secret is named like a variable, such as HF_TOKEN: up to 100 letters, digits and _, "
                            + "not starting with a digit or with SAGAN_.");
        }
        String value = typed.replace("\uFEFF", "").replace("\r\n", "\n").strip();
        if (value.length() < Redactor.SHORTEST_SECRET) {
            throw Refusal.invalid(
                    "A secret needs at least " + Redactor.SHORTEST_SECRET
                            + " characters, or it could not be masked in logs. Put a value that is not secret in the plan's env.");
        }
        if (value.getBytes(UTF_8).length > Redactor.LONGEST_SECRET_BYTES || value.contains("\0")) {
            throw Refusal.invalid("A secret is text of at most " + Redactor.LONGEST_SECRET_BYTES
                    + " bytes. Give a larger or binary file as an input.");
        }
        transactions.run(() -> {
            // A job that is running may still print the value that it was given.
            secrets.find(key(name))
                    .filter(former -> !former.equals(value))
                    .ifPresent(former -> secrets.put(formerKey(name), former));
            secrets.put(key(name), value);
            var row = db.newRecord(NAMED_SECRETS).setName(name).setUpdatedAt(Instant.now());
            db.insertInto(NAMED_SECRETS)
                    .set(row)
                    .onConflict(NAMED_SECRETS.NAME)
                    .doUpdate()
                    .set(row)
                    .execute();
        });
        return get(name);
    }

    public void remove(String name) {
        get(name);
        transactions.run(() -> {
            db.deleteFrom(NAMED_SECRETS).where(NAMED_SECRETS.NAME.eq(name)).execute();
            secrets.delete(key(name));
            secrets.delete(formerKey(name));
        });
    }

    public NamedSecret allow(String name, UUID projectId) {
        db.insertInto(PROJECT_SECRETS)
                .set(PROJECT_SECRETS.PROJECT_ID, projects.get(projectId).id())
                .set(PROJECT_SECRETS.NAME, get(name).name())
                .onConflictDoNothing()
                .execute();
        return get(name);
    }

    public NamedSecret disallow(String name, UUID projectId) {
        db.deleteFrom(PROJECT_SECRETS)
                .where(
                        PROJECT_SECRETS.NAME.eq(name),
                        PROJECT_SECRETS.PROJECT_ID.eq(projects.get(projectId).id()))
                .execute();
        return get(name);
    }

    /** Empty unless it is set and the project allows it. */
    public Optional<String> find(String name, UUID projectId) {
        return db.fetchExists(PROJECT_SECRETS, PROJECT_SECRETS.NAME.eq(name), PROJECT_SECRETS.PROJECT_ID.eq(projectId))
                ? secrets.find(key(name))
                : Optional.empty();
    }

    /** Refuses, with the fix, unless it is set and the project allows it. */
    public String require(String name, UUID projectId) {
        return find(name, projectId).orElseThrow(() -> {
            String slug = projects.get(projectId).slug();
            return Refusal.invalid(
                    secrets.find(key(name)).isEmpty()
                            ? "The secret " + name + " is not set. Set it with: sagan secret set " + name
                                    + " --project " + slug
                            : "The project " + slug + " does not allow the secret " + name
                                    + ". Allow it with: sagan secret allow " + name + " " + slug);
        });
    }

    private NamedSecret get(String name) {
        return all().stream()
                .filter(secret -> secret.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("There is no secret of that name. See: sagan secret list"));
    }

    private static String key(String name) {
        return "named/" + name;
    }

    private static String formerKey(String name) {
        return "formerly-named/" + name;
    }
}
