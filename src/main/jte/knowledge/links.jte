@import dev.sagan.platform.Texts
@import dev.sagan.web.knowledge.Connections
@import dev.sagan.web.knowledge.KnowledgeWords
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.State
@import dev.sagan.web.result.ResultTitle
@param Frame frame
@param Connections connections
<%-- With no frame, the reader is a guest, who changes nothing. --%>
@if(!connections.lineage().isEmpty())
  <section class="connections" id="family">
    <header class="head"><h2>Lineage</h2></header>
    <ol>
      @for(var member : connections.lineage())
        !{var experiment = member.experiment(); var own = experiment.id().equals(connections.record().id());}
        <li class="generation-${Math.min(member.generation(), 5)}">
          <div>
            <span class="id">#${experiment.number()}</span>
            <a href="${experiment.href()}" aria-current="${own ? "page" : null}">${experiment.title()}</a>
            @if(member.generation() > 0)<span class="sr">, a follow-up in generation ${member.generation()}</span>@endif
            <small>
              ${State.of(experiment).word()}@if(member.result() != null).
              ${member.result().retraction() == null ? Texts.cut(ResultTitle.of(member.result().text().title()).claim(), 120) : "Its result is retracted"}@endif
            </small>
          </div>
        </li>
      @endfor
    </ol>
  </section>
@endif
@if(frame != null || !connections.rows().isEmpty())
  <section class="connections" id="connections">
    <header class="head">
      <h2>Links</h2>
      <a class="push" href="${connections.graphHref()}">Graph</a>
      @if(frame != null)<a href="${connections.addHref()}">Add a link</a>@endif
    </header>
    @for(var group : connections.groups().entrySet())
      <h3>${group.getKey()}</h3>
      <ul>
        @for(var row : group.getValue())
          !{var label = row.label(); var link = row.tie().link();}
          <li>
            <div>
              <span class="id">${label.marker().isEmpty() ? KnowledgeWords.kind(label.entity().kind()) : label.marker()}</span>
              <a href="${label.href()}">${Texts.cut(KnowledgeWords.title(label), 140)}</a>
              @if(link != null && link.note() != null)<small class="lines">${link.note()}</small>@endif
            </div>
            @if(frame != null && link != null)@template.knowledge.remove(frame, connections.record(), link, label.title())@endif
          </li>
        @endfor
      </ul>
    @endfor
  </section>
@endif
