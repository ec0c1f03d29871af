package dev.sagan.access;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Opens a controller's method to more than the owner. A route without it is the owner's alone. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Allow {
    Who value();

    enum Who {
        /** No credential is needed. The method shows nothing private, or checks a secret of its own. */
        ANYONE,
        /** The owner and every guest. The method asks {@link Permissions} about each record that it touches. */
        SIGNED_IN
    }
}
