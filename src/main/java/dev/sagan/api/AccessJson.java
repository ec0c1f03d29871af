package dev.sagan.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.access.ApiToken;
import dev.sagan.access.ApiTokens;
import dev.sagan.platform.Coded;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the routes for logging in and for tokens take and send. */
public final class AccessJson {
    private AccessJson() {}

    public record Login(
            @NotBlank String email,

            @NotNull @Size(min = Accounts.SHORTEST_PASSWORD, max = Accounts.LONGEST_PASSWORD)
            String password) {
        @Override
        public String toString() {
            return "Login";
        }
    }

    public record User(
            UUID id,
            @Nullable String email,
            Account.Role role,
            @Nullable String displayName) {
        static User of(Account account) {
            return new User(account.id(), account.email(), account.role(), account.displayName());
        }
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record LoggedIn(boolean ok, User user, @Nullable String sessionToken) {}

    public record Me(
            @Nullable User user,
            List<Scope> scopes,
            @Nullable String csrfToken) {}

    public enum Scope implements Coded {
        APPROVE;

        public static List<Scope> of(boolean mayApprove) {
            return mayApprove ? List.of(APPROVE) : List.of();
        }
    }

    public record NewSignInLink(@Nullable String next) {}

    public record NewToken(
            @NotBlank @Size(max = ApiTokens.LONGEST_NAME) String name,
            @Nullable List<@NotNull Scope> scopes,
            @Nullable Instant expiresAt) {}

    public record Token(
            UUID id,
            String name,
            String prefix,
            List<Scope> scopes,
            Instant createdAt,
            @Nullable Instant lastUsedAt,
            @Nullable Instant expiresAt) {
        static Token of(ApiToken token) {
            return new Token(
                    token.id(),
                    token.name(),
                    token.prefix(),
                    Scope.of(token.mayApprove()),
                    token.createdAt(),
                    token.lastUsedAt(),
                    token.expiresAt());
        }
    }

    public record TokenList(List<Token> tokens) {}

    public record TokenWithText(
            UUID id,
            String name,
            String prefix,
            String plaintext,
            List<Scope> scopes,
            Instant createdAt,
            @Nullable Instant expiresAt) {
        static TokenWithText of(ApiToken.Created created) {
            Token token = Token.of(created.token());
            return new TokenWithText(
                    token.id(),
                    token.name(),
                    token.prefix(),
                    created.plaintext(),
                    token.scopes(),
                    token.createdAt(),
                    token.expiresAt());
        }
    }

    public record CreatedToken(TokenWithText token) {}
}
