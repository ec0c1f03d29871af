/** The server's end of every sandbox's one socket: model calls, and a proxy to the hosts that a project allows. */
@NullMarked
package dev.sagan.platform.gateway;

import org.jspecify.annotations.NullMarked;
