package dev.sagan.notifications;

import static dev.sagan.platform.schema.Tables.PUSH_DEVICES;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
import dev.sagan.access.GuestRemoved;
import dev.sagan.access.Revocations;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.Sha256;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.PushDevicesRecord;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** The browsers that take Web Push, each for as long as the session or token that registered it lasts. */
@Service
public class PushDevices {
    private static final int MOST_DEVICES = 20;
    private static final int KEY_BYTES = 65;
    private static final int AUTH_BYTES = 16;

    /** {@code endpointHash} lets a browser recognise itself. */
    public record Device(UUID id, String name, String endpointHash, Instant createdAt) {}

    record Target(UUID userId, PushSubscription subscription) {}

    private final DSLContext db;
    private final Secrets secrets;
    private final Accounts accounts;

    PushDevices(DSLContext db, Secrets secrets, Accounts accounts) {
        this.db = db;
        this.secrets = secrets;
        this.accounts = accounts;
    }

    public List<Device> of(UUID userId) {
        return db.selectFrom(PUSH_DEVICES)
                .where(PUSH_DEVICES.USER_ID.eq(userId), signedIn())
                .orderBy(PUSH_DEVICES.CREATED_AT)
                .fetch(PushDevices::read);
    }

    /** A browser belongs to whoever registered it last. It then gets a new id, so nothing queued for another reaches it. */
    public Device register(Caller caller, PushSubscription subscription, @Nullable String name) {
        if (caller.isOwner()) {
            caller.requireApproveScope();
        }
        UUID userId = caller.userId();
        check(userId, subscription);
        db.deleteFrom(PUSH_DEVICES).where(DSL.not(signedIn())).execute();
        String hash = Sha256.of(subscription.endpoint());
        if (db.fetchCount(PUSH_DEVICES, PUSH_DEVICES.USER_ID.eq(userId), PUSH_DEVICES.ENDPOINT_HASH.ne(hash))
                >= MOST_DEVICES) {
            throw Refusal.conflict("too_many_devices", "You have " + MOST_DEVICES + " devices. Remove one first.");
        }
        UUID id = of(userId).stream()
                .filter(known -> known.endpointHash().equals(hash))
                .map(Device::id)
                .findFirst()
                .orElseGet(UUID::randomUUID);
        PushDevicesRecord row = db.newRecord(PUSH_DEVICES)
                .setId(id)
                .setUserId(userId)
                .setCredentialId(caller.credentialId())
                .setName(Texts.cut(Message.oneLine(requireNonNullElse(Texts.blankToNull(name), "A browser")), 80))
                .setEndpointHash(hash)
                .setSealed(secrets.seal(hash, Json.MAPPER.writeValueAsString(subscription)))
                .setCreatedAt(Instant.now());
        db.insertInto(PUSH_DEVICES)
                .set(row)
                .onConflict(PUSH_DEVICES.ENDPOINT_HASH)
                .doUpdate()
                .set(row)
                .execute();
        return read(row);
    }

    public void remove(UUID userId, UUID deviceId) {
        db.deleteFrom(PUSH_DEVICES)
                .where(PUSH_DEVICES.USER_ID.eq(userId), PUSH_DEVICES.ID.eq(deviceId))
                .execute();
    }

    public void unregister(UUID userId, String endpoint) {
        db.deleteFrom(PUSH_DEVICES)
                .where(PUSH_DEVICES.USER_ID.eq(userId), PUSH_DEVICES.ENDPOINT_HASH.eq(Sha256.of(endpoint)))
                .execute();
    }

    @EventListener
    void forget(GuestRemoved removed) {
        db.deleteFrom(PUSH_DEVICES)
                .where(PUSH_DEVICES.USER_ID.eq(removed.userId()))
                .execute();
    }

    public int count() {
        return db.fetchCount(PUSH_DEVICES, signedIn());
    }

    Optional<Target> target(UUID deviceId) {
        return db.fetchOptional(PUSH_DEVICES, PUSH_DEVICES.ID.eq(deviceId), signedIn())
                .flatMap(row -> secrets.open(row.getEndpointHash(), row.getSealed())
                        .map(json -> new Target(row.getUserId(), Json.MAPPER.readValue(json, PushSubscription.class))));
    }

    Poster posterFor(UUID userId) {
        return accounts.get(userId).role() == Account.Role.OWNER ? Poster.ANYWHERE : Poster.PUBLIC_ONLY;
    }

    private static Condition signedIn() {
        return Revocations.holds(PUSH_DEVICES.CREDENTIAL_ID);
    }

    private void check(UUID userId, PushSubscription subscription) {
        boolean usable = Poster.address(subscription.endpoint())
                .filter(url -> posterFor(userId) == Poster.ANYWHERE || "https".equals(url.getScheme()))
                .isPresent();
        if (!usable) {
            throw Refusal.invalid("endpoint: give the https address of the browser's push subscription.");
        }
        if (!hasKeys(subscription)) {
            throw Refusal.invalid(
                    "keys: give p256dh and auth as the browser's push subscription has them, in base64url.");
        }
    }

    private static boolean hasKeys(PushSubscription subscription) {
        try {
            byte[] key = Base64.getUrlDecoder().decode(subscription.p256dh());
            return key.length == KEY_BYTES
                    && CustomNamedCurves.getByName("P-256")
                            .getCurve()
                            .decodePoint(key)
                            .isValid()
                    && Base64.getUrlDecoder().decode(subscription.auth()).length == AUTH_BYTES;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static Device read(PushDevicesRecord row) {
        return new Device(row.getId(), row.getName(), row.getEndpointHash(), row.getCreatedAt());
    }
}
