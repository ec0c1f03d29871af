package dev.sagan.evidence;

import java.util.List;

/**
 * Arms that were measured on the same units, and independently of all other arms. A paired difference has one stratum of two arms;
 * an unpaired one has two of one arm each.
 *
 * @param spread the units' contrasts over these arms, or the one arm's own values
 */
record Stratum(List<Integer> arms, Moments spread) {}
