/** What a paper is known by, and the formats that describe one: BibTeX, feeds, web pages, and citations in prose. */
@ApplicationModule(allowedDependencies = "platform")
@NullMarked
package dev.sagan.references;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
