package dev.sagan.api;

import dev.sagan.access.Accounts;
import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.access.LoginOutcome;
import dev.sagan.access.Session;
import dev.sagan.access.SessionCookie;
import dev.sagan.access.Sessions;
import dev.sagan.access.SignInLinks;
import dev.sagan.api.AccessJson.LoggedIn;
import dev.sagan.api.AccessJson.Login;
import dev.sagan.api.AccessJson.Me;
import dev.sagan.api.AccessJson.NewSignInLink;
import dev.sagan.api.AccessJson.Scope;
import dev.sagan.api.AccessJson.User;
import dev.sagan.api.http.ErrorBody;
import dev.sagan.api.http.InputErrors;
import dev.sagan.api.http.SecretReply;
import dev.sagan.platform.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.validation.Valid;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/auth")
@Tag(name = "Access")
class AuthController {

    private final Accounts accounts;
    private final Sessions sessions;
    private final SignInLinks links;

    AuthController(Accounts accounts, Sessions sessions, SignInLinks links) {
        this.accounts = accounts;
        this.sessions = sessions;
        this.links = links;
    }

    @Allow(Allow.Who.ANYONE)
    @PostMapping("/login")
    @Operation(summary = "Log in. The session is a cookie, or with x-client-mode: bearer, a token in the reply")
    @ApiResponse(
            responseCode = "200",
            description = "OK",
            content = @Content(schema = @Schema(implementation = LoggedIn.class)))
    @SecurityRequirements
    @SecretReply
    ResponseEntity<?> logIn(
            @Valid @RequestBody Login login,
            @RequestHeader(name = "x-client-mode", defaultValue = "cookie") String mode,
            HttpServletRequest request,
            HttpServletResponse response) {
        return switch (accounts.logIn(login.email(), login.password())) {
            case LoginOutcome.Accepted(Session session) -> {
                boolean bearer = mode.equals("bearer");
                if (!bearer) {
                    SessionCookie.set(session, request, response);
                }
                yield ResponseEntity.ok(
                        new LoggedIn(true, User.of(accounts.get(session.userId())), bearer ? session.token() : null));
            }
            case LoginOutcome.Rejected rejected ->
                new ErrorBody("invalid_credentials", rejected.message()).reply(HttpStatus.UNAUTHORIZED);
            case LoginOutcome.Throttled throttled -> {
                response.setHeader(
                        HttpHeaders.RETRY_AFTER,
                        Long.toString(throttled.retryAfter().toSeconds() + 1));
                yield new ErrorBody("too_many_attempts", throttled.message()).reply(HttpStatus.TOO_MANY_REQUESTS);
            }
        };
    }

    @Allow(Allow.Who.ANYONE)
    @PostMapping("/signup")
    @Operation(summary = "Always refused: people join by invitation")
    @SecurityRequirements
    void refuseSignUp() {
        throw new Refusal(
                Refusal.Kind.FORBIDDEN,
                "invitation_required",
                "Ask the owner for an invitation, and send its token and a password to /api/collaborators/accept.");
    }

    @Allow(Allow.Who.ANYONE)
    @GetMapping("/me")
    @Operation(summary = "Who is calling, and the token that writes with a cookie must send as X-CSRF-TOKEN")
    ResponseEntity<Me> me(@AuthenticationPrincipal @Nullable Caller caller, @Parameter(hidden = true) CsrfToken csrf) {
        if (caller == null) {
            return ResponseEntity.status(HttpStatus.UNAUTHORIZED).body(new Me(null, List.of(), null));
        }
        return ResponseEntity.ok(
                new Me(User.of(accounts.get(caller.userId())), Scope.of(caller.mayApprove()), csrf.getToken()));
    }

    @Allow(Allow.Who.ANYONE)
    @PostMapping("/logout")
    @Operation(summary = "End this session")
    Ok logOut(
            @AuthenticationPrincipal @Nullable Caller caller,
            HttpServletRequest request,
            HttpServletResponse response) {
        if (caller != null) {
            sessions.end(caller);
            SessionCookie.clear(request, response);
        }
        return Ok.DONE;
    }

    @PostMapping("/sign-in-links")
    @Operation(summary = "Make a link that signs the owner in once. Needs the approve scope")
    @SecretReply
    SignInLinks.Link createSignInLink(@AuthenticationPrincipal Caller caller, @RequestBody NewSignInLink link) {
        return links.create(caller, link.next());
    }

    @ExceptionHandler
    ResponseEntity<ErrorBody> invalid(MethodArgumentNotValidException invalid) {
        return InputErrors.of(invalid).withCode(InputErrors.INVALID_BODY).reply(HttpStatus.BAD_REQUEST);
    }

    @ExceptionHandler
    ResponseEntity<ErrorBody> unreadable(HttpMessageNotReadableException unreadable) {
        return InputErrors.of(unreadable).withCode(InputErrors.INVALID_BODY).reply(HttpStatus.BAD_REQUEST);
    }
}
