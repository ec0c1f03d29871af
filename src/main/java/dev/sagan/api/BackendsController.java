package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.api.BackendJson.BackendList;
import dev.sagan.api.BackendJson.NewBackend;
import dev.sagan.api.BackendJson.OneBackend;
import dev.sagan.compute.BackendChange;
import dev.sagan.compute.BackendSetup;
import dev.sagan.compute.Backends;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/backends")
@Tag(name = "Set-up")
class BackendsController {
    private final Backends backends;
    private final BackendSetup setup;

    BackendsController(Backends backends, BackendSetup setup) {
        this.backends = backends;
        this.setup = setup;
    }

    @GetMapping
    @Operation(summary = "List the back ends that run jobs. No key is ever sent")
    BackendList listBackends(@Valid @ParameterObject Page page) {
        return new BackendList(page.of(backends.all()));
    }

    @PostMapping
    @Operation(summary = "Add a back end. Needs the approve scope")
    OneBackend addBackend(@AuthenticationPrincipal Caller caller, @Valid @RequestBody NewBackend backend) {
        caller.requireApproveScope();
        return new OneBackend(true, setup.add(backend.name(), backend.kind(), backend.settings()));
    }

    @PatchMapping("/{name}")
    @Operation(summary = "Change the given fields of a back end. Needs the approve scope")
    OneBackend changeBackend(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, @RequestBody BackendChange change) {
        caller.requireApproveScope();
        return new OneBackend(true, setup.change(name, change));
    }

    @PostMapping("/{name}/check")
    @Operation(summary = "Try a back end, without running a job or making a machine. Needs the approve scope")
    BackendSetup.Check checkBackend(@AuthenticationPrincipal Caller caller, @PathVariable String name) {
        caller.requireApproveScope();
        return setup.check(name);
    }

    @DeleteMapping("/{name}")
    @Operation(summary = "Remove a back end that has no unfinished job and no machine. Needs the approve scope")
    Ok removeBackend(@AuthenticationPrincipal Caller caller, @PathVariable String name) {
        caller.requireApproveScope();
        setup.remove(name);
        return Ok.DONE;
    }
}
