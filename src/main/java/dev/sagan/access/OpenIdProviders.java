package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.OPENID_PROVIDER;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.ServerAddresses;
import dev.sagan.platform.Sha256;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.stereotype.Service;

/** The one OpenID Connect provider that the owner may set up. */
@Service
public class OpenIdProviders {
    private static final String SECRET = "access/openid/client-secret";
    private static final Pattern ISSUER =
            Pattern.compile("(https://[\\w.-]+|http://(localhost|127\\.0\\.0\\.1))(:\\d{1,5})?(/[\\w.~/-]*)?");

    private record Discovered(OpenIdProvider provider, ClientRegistration registration) {}

    private volatile @Nullable Discovered discovered;
    private final DSLContext db;
    private final Transactions transactions;
    private final Secrets secrets;
    private final ServerAddresses addresses;

    OpenIdProviders(DSLContext db, Transactions transactions, Secrets secrets, ServerAddresses addresses) {
        this.db = db;
        this.transactions = transactions;
        this.secrets = secrets;
        this.addresses = addresses;
    }

    public Optional<OpenIdProvider> current() {
        return db.fetchOptional(OPENID_PROVIDER).map(row -> new OpenIdProvider(row.getIssuer(), row.getClientId()));
    }

    /** Asks the provider to describe itself first, so that a wrong address shows now. */
    public OpenIdProvider set(Caller caller, String issuer, String clientId, String clientSecret) {
        caller.requireApproveScope();
        OpenIdProvider provider =
                new OpenIdProvider(issuer.strip(), Texts.storable(clientId).strip());
        if (!ISSUER.matcher(provider.issuer()).matches()) {
            throw Refusal.invalid("The issuer must be an https address, such as " + OpenIdProvider.GOOGLE + ".");
        }
        if (provider.clientId().isEmpty() || clientSecret.isBlank()) {
            throw Refusal.invalid("Give both the client ID and the client secret that the provider made for Sagan.");
        }
        discovered = discover(provider);
        transactions.run(() -> {
            db.deleteFrom(OPENID_PROVIDER).execute();
            db.insertInto(OPENID_PROVIDER)
                    .set(OPENID_PROVIDER.ISSUER, provider.issuer())
                    .set(OPENID_PROVIDER.CLIENT_ID, provider.clientId())
                    .execute();
            secrets.put(SECRET, clientSecret.strip());
        });
        return provider;
    }

    public void remove(Caller caller) {
        caller.requireApproveScope();
        transactions.run(() -> {
            db.deleteFrom(OPENID_PROVIDER).execute();
            secrets.delete(SECRET);
        });
    }

    /** Refuses if the provider has to be asked, and does not answer. */
    Optional<ClientRegistration> registration() {
        return current()
                .flatMap(provider -> secrets.find(SECRET).map(secret -> {
                    Discovered known = discovered;
                    if (known == null || !known.provider().equals(provider)) {
                        known = discover(provider);
                        discovered = known;
                    }
                    return ClientRegistration.withClientRegistration(known.registration())
                            .clientSecret(secret)
                            .build();
                }));
    }

    private Discovered discover(OpenIdProvider provider) {
        try {
            return new Discovered(
                    provider,
                    ClientRegistrations.fromOidcIssuerLocation(provider.issuer())
                            // Spring keeps signing keys under this name, so another provider must not have it.
                            .registrationId(Sha256.of(provider.toString()))
                            .clientId(provider.clientId())
                            .scope("openid", "email", "profile")
                            .redirectUri(
                                    addresses.publicUrl().map(URI::toString).orElse("{baseUrl}")
                                            + OpenIdProvider.CALLBACK)
                            .build());
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(OpenIdProviders.class).warn("No OpenID configuration at {}", provider.issuer(), e);
            throw Refusal.invalid("No OpenID provider answers as " + provider.issuer()
                    + ". Check the issuer, to its last slash, and the network.");
        }
    }
}
