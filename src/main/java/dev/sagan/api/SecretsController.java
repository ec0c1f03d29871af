package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.api.SecretJson.OneSecret;
import dev.sagan.api.SecretJson.SecretList;
import dev.sagan.api.SecretJson.SecretValue;
import dev.sagan.projects.NamedSecrets;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/secrets")
@Tag(name = "Secrets")
class SecretsController {
    private final NamedSecrets secrets;

    SecretsController(NamedSecrets secrets) {
        this.secrets = secrets;
    }

    @GetMapping
    @Operation(summary = "List the names of the secrets, and the projects that allow each")
    SecretList listSecrets(@Valid @ParameterObject Page page) {
        return new SecretList(page.of(secrets.all()));
    }

    @PutMapping("/{name}")
    @Operation(summary = "Set or replace a secret, which is never shown again. Needs the approve scope")
    OneSecret setSecret(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, @Valid @RequestBody SecretValue body) {
        caller.requireApproveScope();
        return new OneSecret(secrets.set(name, body.value()));
    }

    @DeleteMapping("/{name}")
    @Operation(summary = "Remove a secret. Needs the approve scope")
    Ok removeSecret(@AuthenticationPrincipal Caller caller, @PathVariable String name) {
        caller.requireApproveScope();
        secrets.remove(name);
        return Ok.DONE;
    }

    @PutMapping("/{name}/projects/{id}")
    @Operation(summary = "Let a project's plans name a secret. Needs the approve scope")
    OneSecret allowSecret(@AuthenticationPrincipal Caller caller, @PathVariable String name, @PathVariable UUID id) {
        caller.requireApproveScope();
        return new OneSecret(secrets.allow(name, id));
    }

    @DeleteMapping("/{name}/projects/{id}")
    @Operation(summary = "Keep a secret from a project's jobs that have not started. Needs the approve scope")
    OneSecret disallowSecret(@AuthenticationPrincipal Caller caller, @PathVariable String name, @PathVariable UUID id) {
        caller.requireApproveScope();
        return new OneSecret(secrets.disallow(name, id));
    }
}
