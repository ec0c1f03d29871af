package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentProviders;
import dev.sagan.api.AgentProviderJson.EnableProvider;
import dev.sagan.api.AgentProviderJson.ProviderStatus;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/agent-provider")
@Tag(name = "Set-up")
class AgentProviderController {
    private final AgentProviders providers;

    AgentProviderController(AgentProviders providers) {
        this.providers = providers;
    }

    @GetMapping
    @Operation(summary = "The program that agents run, and whether it can run now. The key is never sent")
    ProviderStatus providerStatus() {
        return new ProviderStatus(
                providers.enabled().orElse(null), providers.problem().orElse(null));
    }

    @PutMapping
    @Operation(summary = "Enable Claude Code. Needs the approve scope")
    ProviderStatus enableProvider(@AuthenticationPrincipal Caller caller, @Valid @RequestBody EnableProvider provider) {
        caller.requireApproveScope();
        providers.enableClaudeCode(provider.program(), provider.apiKey(), provider.baseUrl(), provider.model());
        return providerStatus();
    }

    @DeleteMapping
    @Operation(summary = "Disable agents and forget the key. Needs the approve scope")
    ProviderStatus disableProvider(@AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        providers.disable();
        return providerStatus();
    }
}
