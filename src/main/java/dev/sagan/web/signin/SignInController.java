package dev.sagan.web.signin;

import dev.sagan.access.Accounts;
import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.access.LocalPath;
import dev.sagan.access.LoginOutcome;
import dev.sagan.access.OpenIdProvider;
import dev.sagan.access.OpenIdProviders;
import dev.sagan.access.OpenIdRefusal;
import dev.sagan.access.Session;
import dev.sagan.access.SessionCookie;
import dev.sagan.access.Sessions;
import dev.sagan.access.SignInLinks;
import dev.sagan.web.page.Pages;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class SignInController {
    private static final String USED_LINK =
            "That link has been used, or is over an hour old. Sign in with your password, or get a new link.";

    record Login(String email, String password, String next) {}

    private final Accounts accounts;
    private final Sessions sessions;
    private final SignInLinks links;
    private final OpenIdProviders providers;

    SignInController(Accounts accounts, Sessions sessions, SignInLinks links, OpenIdProviders providers) {
        this.accounts = accounts;
        this.sessions = sessions;
        this.links = links;
        this.providers = providers;
    }

    @Allow(Allow.Who.ANYONE)
    @GetMapping("/login")
    ModelAndView form(
            @AuthenticationPrincipal @Nullable Caller caller,
            @RequestParam(defaultValue = "/") String next,
            @RequestParam(defaultValue = "") String refused) {
        String landing = LocalPath.orHome(next);
        return caller == null
                ? show("", landing, OpenIdRefusal.messageOf(refused).orElse(null), HttpStatus.OK)
                : Pages.redirect(landing);
    }

    @Allow(Allow.Who.ANYONE)
    @PostMapping("/login")
    ModelAndView logIn(Login login, HttpServletRequest request, HttpServletResponse response) {
        String landing = LocalPath.orHome(login.next());
        return switch (accounts.logIn(login.email(), login.password())) {
            case LoginOutcome.Accepted(Session session) -> {
                SessionCookie.set(session, request, response);
                yield Pages.redirect(landing);
            }
            case LoginOutcome.Rejected rejected ->
                show(login.email(), landing, rejected.message(), HttpStatus.UNAUTHORIZED);
            case LoginOutcome.Throttled throttled ->
                show(login.email(), landing, throttled.message(), HttpStatus.TOO_MANY_REQUESTS);
        };
    }

    /** A link checker must not spend the link, as it would if this fell to the method below. */
    @Allow(Allow.Who.ANYONE)
    @RequestMapping(path = "/sign-in/{token}", method = RequestMethod.HEAD)
    ResponseEntity<Void> probe() {
        return ResponseEntity.ok().build();
    }

    @Allow(Allow.Who.ANYONE)
    @GetMapping("/sign-in/{token}")
    ModelAndView redeem(
            @PathVariable String token,
            @AuthenticationPrincipal @Nullable Caller caller,
            HttpServletRequest request,
            HttpServletResponse response) {
        Optional<String> own = caller == null ? Optional.empty() : links.follow(token, caller);
        if (own.isPresent()) {
            return Pages.redirect(own.get());
        }
        Optional<SignInLinks.Redeemed> redeemed = links.redeem(token);
        if (redeemed.isEmpty()) {
            return caller == null ? show("", "/", USED_LINK, HttpStatus.GONE) : Pages.redirect("/");
        }
        SessionCookie.set(redeemed.get().session(), request, response);
        return Pages.redirect(redeemed.get().landingPath());
    }

    @Allow(Allow.Who.SIGNED_IN)
    @PostMapping("/logout")
    ModelAndView logOut(
            @AuthenticationPrincipal Caller caller, HttpServletRequest request, HttpServletResponse response) {
        sessions.end(caller);
        SessionCookie.clear(request, response);
        return Pages.redirect("/login");
    }

    private ModelAndView show(String email, String next, @Nullable String refusal, HttpStatus status) {
        LoginPage page = new LoginPage(
                email,
                next,
                refusal,
                providers.current().map(OpenIdProvider::name).orElse(null));
        return new ModelAndView("login", Map.of("page", page), status);
    }
}
