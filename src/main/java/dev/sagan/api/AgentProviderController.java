package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.Provider;
import dev.sagan.api.AgentProviderJson.EnableProvider;
import dev.sagan.api.AgentProviderJson.ProviderStatus;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.List;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/agent-providers")
@Tag(name = "Set-up")
class AgentProviderController {
    private final AgentProviders providers;

    AgentProviderController(AgentProviders providers) {
        this.providers = providers;
    }

    @GetMapping
    @Operation(
            summary =
                    "The programs that agents run, the default first, and whether each can run now. No key is ever sent")
    ProviderStatus providerStatus() {
        List<AgentProviderJson.EnabledProvider> enabled = providers.enabled().stream()
                .map(settings -> AgentProviderJson.EnabledProvider.of(settings, providers))
                .toList();
        return new ProviderStatus(enabled, providers.problem().orElse(null));
    }

    @PutMapping("/{provider}")
    @Operation(summary = "Enable claude_code or codex. Needs the approve scope")
    ProviderStatus enableProvider(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String provider,
            @Valid @RequestBody EnableProvider settings) {
        caller.requireApproveScope();
        providers.enable(Provider.named(provider), settings.setup());
        return providerStatus();
    }

    @PostMapping("/{provider}/default")
    @Operation(summary = "Make an enabled program the default. Needs the approve scope")
    ProviderStatus makeDefaultProvider(@AuthenticationPrincipal Caller caller, @PathVariable String provider) {
        caller.requireApproveScope();
        providers.makeDefault(Provider.named(provider));
        return providerStatus();
    }

    @DeleteMapping("/{provider}")
    @Operation(summary = "Disable a program and forget its key. Needs the approve scope")
    ProviderStatus disableProvider(@AuthenticationPrincipal Caller caller, @PathVariable String provider) {
        caller.requireApproveScope();
        providers.disable(Provider.named(provider));
        return providerStatus();
    }

    @DeleteMapping
    @Operation(summary = "Disable every program and forget the keys. Needs the approve scope")
    ProviderStatus disableProviders(@AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        providers.disable();
        return providerStatus();
    }
}
