package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.access.OpenIdProvider;
import dev.sagan.access.OpenIdProviders;
import dev.sagan.sharing.Links;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/auth/openid")
@Tag(name = "Access")
class OpenIdController {
    /** With no issuer, it is Google. */
    record NewOpenIdProvider(
            @Nullable String issuer,
            @NotBlank String clientId,
            @NotBlank String clientSecret) {
        @Override
        public String toString() {
            return "NewOpenIdProvider";
        }
    }

    record OpenIdSetup(@Nullable OpenIdProvider provider, String redirectUri) {}

    private final OpenIdProviders providers;
    private final Links links;

    OpenIdController(OpenIdProviders providers, Links links) {
        this.providers = providers;
        this.links = links;
    }

    @GetMapping
    @Operation(summary = "The OpenID provider, and the redirect address to register with it")
    OpenIdSetup getOpenIdProvider() {
        return new OpenIdSetup(providers.current().orElse(null), links.to(OpenIdProvider.CALLBACK));
    }

    @PutMapping
    @Operation(summary = "Set the OpenID provider. Needs the approve scope")
    OpenIdSetup setOpenIdProvider(
            @AuthenticationPrincipal Caller caller, @Valid @RequestBody NewOpenIdProvider request) {
        providers.set(
                caller,
                Objects.requireNonNullElse(request.issuer(), OpenIdProvider.GOOGLE),
                request.clientId(),
                request.clientSecret());
        return getOpenIdProvider();
    }

    @DeleteMapping
    @Operation(summary = "Turn OpenID sign-in off. Needs the approve scope")
    Ok removeOpenIdProvider(@AuthenticationPrincipal Caller caller) {
        providers.remove(caller);
        return Ok.DONE;
    }
}
