package dev.sagan.web.task;

import dev.sagan.deliveries.Delivery;
import dev.sagan.inbox.Label;
import dev.sagan.web.experiment.Diff;

public record DeliveryPage(Delivery delivery, Label scope, Diff diff) {}
