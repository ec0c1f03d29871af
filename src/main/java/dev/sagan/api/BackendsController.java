package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.api.JobJson.BackendChange;
import dev.sagan.api.JobJson.BackendList;
import dev.sagan.api.JobJson.OneBackend;
import dev.sagan.compute.Backends;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/backends")
@Tag(name = "Set-up")
class BackendsController {
    private final Backends backends;

    BackendsController(Backends backends) {
        this.backends = backends;
    }

    @GetMapping
    @Operation(summary = "List the back ends that run jobs")
    BackendList listBackends(@Valid @ParameterObject Page page) {
        return new BackendList(page.of(backends.all()));
    }

    @PatchMapping("/{name}")
    @Operation(summary = "Set how many jobs a back end runs at once. Needs the approve scope")
    OneBackend changeBackend(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String name,
            @Valid @RequestBody BackendChange change) {
        caller.requireApproveScope();
        return new OneBackend(true, backends.setMaxParallelJobs(name, change.maxParallelJobs()));
    }
}
