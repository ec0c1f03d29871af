package dev.sagan.api;

import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.api.NotificationJson.DeviceList;
import dev.sagan.api.NotificationJson.NewDevice;
import dev.sagan.api.NotificationJson.OldDevice;
import dev.sagan.api.NotificationJson.OneDevice;
import dev.sagan.api.NotificationJson.TestSent;
import dev.sagan.notifications.Couriers;
import dev.sagan.notifications.Medium;
import dev.sagan.notifications.PushDevices;
import dev.sagan.notifications.PushKeys;
import dev.sagan.notifications.PushSubscription;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/push")
@Tag(name = "Notifications")
class PushController {
    private final PushDevices devices;
    private final PushKeys keys;
    private final Couriers couriers;

    PushController(PushDevices devices, PushKeys keys, Couriers couriers) {
        this.devices = devices;
        this.keys = keys;
        this.couriers = couriers;
    }

    @GetMapping
    @Allow(Allow.Who.SIGNED_IN)
    @Operation(summary = "The key to subscribe with, and the caller's devices")
    DeviceList listPushDevices(@AuthenticationPrincipal Caller caller) {
        return new DeviceList(keys.publicKey(), devices.of(caller.userId()));
    }

    @PostMapping("/register")
    @Allow(Allow.Who.SIGNED_IN)
    @Operation(
            summary =
                    "Send the caller's notifications to a browser's push subscription. The owner needs the approve scope")
    OneDevice registerPushDevice(@AuthenticationPrincipal Caller caller, @Valid @RequestBody NewDevice body) {

        PushSubscription subscription = new PushSubscription(
                body.endpoint(), body.keys().p256dh(), body.keys().auth());
        return new OneDevice(devices.register(caller, subscription, body.name()));
    }

    @PostMapping("/unregister")
    @Allow(Allow.Who.SIGNED_IN)
    @Operation(summary = "Forget one of the caller's push subscriptions")
    Ok unregisterPushDevice(@AuthenticationPrincipal Caller caller, @Valid @RequestBody OldDevice body) {
        devices.unregister(caller.userId(), body.endpoint());
        return Ok.DONE;
    }

    @PostMapping("/test")
    @Allow(Allow.Who.SIGNED_IN)
    @Operation(summary = "Send a test to the caller's devices, now")
    TestSent sendTestPush(@AuthenticationPrincipal Caller caller) {
        return new TestSent(true, couriers.sendTest(Medium.PUSH, caller.userId()));
    }
}
