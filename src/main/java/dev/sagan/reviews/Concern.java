package dev.sagan.reviews;

import dev.sagan.agents.Persona;

/** What one seat looks for: one of Sagan's lenses, or whatever a role of the project's own says. */
public sealed interface Concern permits Lens, Concern.OfProject {
    String words();

    Persona persona();

    record OfProject(Persona persona) implements Concern {
        @Override
        public String words() {
            return persona.words();
        }
    }
}
