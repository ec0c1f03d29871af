@import dev.sagan.platform.Texts
@import dev.sagan.web.experiment.Happening
@import java.util.List
@param List<Happening> events
<ol class="timeline">
  @for(var event : events)
    <li id="event-${event.id().toString()}">
      @template.part.time(event.at(), "short")
      @template.part.icon(event.icon())
      <div>
        <p>${event.title()}</p>
        @if(event.note() != null && event.note().length() > 160)
          <details class="fold"><summary>${Texts.cut(event.note(), 70)}</summary><small class="lines">${event.note()}</small></details>
        @elseif(event.note() != null)
          <small class="lines">${event.note()}</small>
        @endif
      </div>
    </li>
  @endfor
</ol>
