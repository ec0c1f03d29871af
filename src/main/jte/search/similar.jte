@import dev.sagan.search.Alike
@import dev.sagan.web.search.Looks
@import java.util.List
@param List<Alike> earlier
@param Boolean inNewTab = false
@if(!earlier.isEmpty())
  <section id="similar">
    <header class="head"><h2>Similar experiments</h2></header>
    <ol class="similar">
      @for(var alike : earlier)
        !{var found = alike.found();}
        <li>
          <div>
            <h3><span class="id">${found.marker()}</span> <a href="${found.href()}" target="${inNewTab ? "_blank" : null}">${found.title()}</a></h3>
            @if(found.finding() != null)<p>${found.finding()}</p>@endif
            <small>In common: ${String.join(", ", alike.sharedWords())}</small>
          </div>
          @template.part.state(Looks.state(found))
        </li>
      @endfor
    </ol>
  </section>
@endif
