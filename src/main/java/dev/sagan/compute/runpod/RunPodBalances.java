package dev.sagan.compute.runpod;

import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.PodBalances;
import dev.sagan.compute.backend.Rejected;
import dev.sagan.platform.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** REST v2 has no balance, so this alone asks RunPod's older GraphQL API. Nothing that Sagan decides rests on it. */
@Component
final class RunPodBalances implements PodBalances {
    private static final Duration FRESH_FOR = Duration.ofMinutes(1);
    private static final Wire.Query MYSELF =
            new Wire.Query("{ myself { email clientBalance currentSpendPerHr spendLimit minBalance underBalance } }");

    // Its own, so that a rate limit met here holds up no stop.
    private final RunPodApi api = new RunPodApi(Duration.ofSeconds(5));
    private final Map<RunPodApi.Account, Reading> readings = new ConcurrentHashMap<>();
    private final Secrets secrets;

    RunPodBalances(Secrets secrets) {
        this.secrets = secrets;
    }

    @Override
    public Reading of(BackendSettings backend, String account) {
        readings.values()
                .removeIf(reading -> reading.fetchedAt().plus(FRESH_FOR).isBefore(Instant.now()));
        try {
            RunPodApi.Account rest = new Accounts(backend, secrets).get(account);
            return readings.computeIfAbsent(
                    new RunPodApi.Account(account, rest.apiUrl().replaceFirst("/v2$", ""), rest.key()), this::fetch);
        } catch (Rejected noKey) {
            return unknown(String.valueOf(noKey.getMessage()));
        }
    }

    private Reading fetch(RunPodApi.Account account) {
        try {
            RunPodApi.Reply reply = api.post(account, "/graphql", MYSELF);
            if (reply.status() != 200) {
                return unknown("It answered " + reply.status() + ".");
            }
            Wire.Viewer viewer = reply.as(Wire.Queried.class).data();
            return viewer == null || viewer.myself() == null
                    ? unknown("The account's key may not be allowed to read it.")
                    : new Reading(viewer.myself(), Instant.now(), null);
        } catch (IOException e) {
            return unknown(String.valueOf(e.getMessage()));
        }
    }

    private static Reading unknown(String why) {
        return new Reading(Balance.UNKNOWN, Instant.now(), "RunPod gave no balance. " + why);
    }
}
