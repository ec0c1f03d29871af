package dev.sagan.api.http;

import static dev.sagan.platform.schema.Tables.IDEMPOTENCY_KEYS;

import dev.sagan.access.Caller;
import dev.sagan.platform.schema.tables.records.IdempotencyKeysRecord;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.util.ContentCachingResponseWrapper;

/**
 * Lets a client repeat a write whose reply it never saw. The key, the write and the reply commit together, so after a
 * crash there are all three or none; and a repeat that arrives early waits on the key's row for the first to finish.
 */
@Component
class IdempotentWrites {
    static final String HEADER = "Idempotency-Key";

    private static final Pattern KEY = Pattern.compile("\\p{Print}{1,200}");
    private static final Duration KEPT_FOR = Duration.ofDays(1);

    private final DSLContext db;
    private final PlatformTransactionManager transactions;

    IdempotentWrites(DSLContext db, PlatformTransactionManager transactions) {
        this.db = db;
        this.transactions = transactions;
    }

    void once(Caller caller, String key, JsonRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        if (!KEY.matcher(key).matches()) {
            ErrorBody.ofInput(
                            InputErrors.INVALID_INPUT,
                            "An " + HEADER + " is 1 to 200 ASCII characters, such as a UUID.")
                    .send(HttpStatus.BAD_REQUEST, response);
            return;
        }
        db.deleteFrom(IDEMPOTENCY_KEYS)
                .where(IDEMPOTENCY_KEYS.CREATED_AT.lt(Instant.now().minus(KEPT_FOR)))
                .execute();
        var claim = new IdempotencyKeysRecord()
                .setCredentialId(caller.credentialId())
                .setKey(key)
                .setRequestHash(request.fingerprint());
        Condition thisKey =
                IDEMPOTENCY_KEYS.CREDENTIAL_ID.eq(caller.credentialId()).and(IDEMPOTENCY_KEYS.KEY.eq(key));
        // Held back, so that the client is told of nothing that then fails to commit.
        var reply = new ContentCachingResponseWrapper(response);
        TransactionStatus transaction = transactions.getTransaction(TransactionDefinition.withDefaults());
        try {
            if (db.insertInto(IDEMPOTENCY_KEYS).set(claim).onConflictDoNothing().execute() == 0) {
                replay(db.fetchSingle(IDEMPOTENCY_KEYS, thisKey), request, reply);
            } else {
                chain.doFilter(request, reply);
                if (reply.getStatus() == HttpStatus.OK.value()) {
                    byte[] kept = holdsSecret(request) ? null : reply.getContentAsByteArray();
                    db.update(IDEMPOTENCY_KEYS)
                            .set(IDEMPOTENCY_KEYS.REPLY, kept)
                            .where(thisKey)
                            .execute();
                    transactions.commit(transaction);
                }
            }
        } finally {
            if (!transaction.isCompleted()) {
                transactions.rollback(transaction);
            }
        }
        reply.copyBodyToResponse();
    }

    private static void replay(IdempotencyKeysRecord earlier, JsonRequest request, HttpServletResponse response)
            throws IOException {
        if (!earlier.getRequestHash().equals(request.fingerprint())) {
            new ErrorBody(
                            "idempotency_key_reused",
                            "This " + HEADER + " was used for a different request. Send a new one.")
                    .send(HttpStatus.CONFLICT, response);
        } else if (earlier.getReply() == null) {
            new ErrorBody(
                            "reply_not_kept",
                            "This was done, but its reply held a secret and was not kept. Ask again with a new key.")
                    .send(HttpStatus.CONFLICT, response);
        } else {
            response.setContentType(MediaType.APPLICATION_JSON_VALUE);
            response.setHeader("Idempotency-Replayed", "true");
            response.getOutputStream().write(earlier.getReply());
        }
    }

    private static boolean holdsSecret(HttpServletRequest request) {
        return request.getAttribute(HandlerMapping.BEST_MATCHING_HANDLER_ATTRIBUTE) instanceof HandlerMethod route
                && route.hasMethodAnnotation(SecretReply.class);
    }
}
