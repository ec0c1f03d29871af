@import dev.sagan.platform.Texts
@import dev.sagan.web.metrics.RunTable
@param RunTable table
@param boolean choosing = false
<table class="table runs">
  <thead>
    <tr>
      <th scope="col">Run</th><th scope="col">State</th>
      @for(var key : table.keys())<th scope="col" class="num" title="${key}">${Texts.cut(key, 20)}</th>@endfor
      @if(choosing)<th scope="col" class="num">Started</th>@endif
    </tr>
  </thead>
  <tbody>
    @for(int index = 0; index < table.rows().size(); index++)
      !{var row = table.rows().get(index); var run = row.run();}
      <tr id="run-${run.id().toString()}">
        <th scope="row">
          <div class="tick">
            @if(choosing)<input type="checkbox" name="run" value="${run.id().toString()}" aria-label="Compare ${run.name()}">
            @else<span class="swatch" data-line="${index % 8}"></span>@endif
            <div>
              @template.metrics.name(row)
              <small>${row.distinctions()}</small>
            </div>
          </div>
        </th>
        <td data-label="State">
          @template.part.state(row.state())
          @if(!run.problems().isEmpty())
            <small class="indented">
              <a href="${run.href()}#problems">${run.badLines() > 0 ? Texts.count(run.badLines(), "bad line") : "Incomplete"}</a>
            </small>
          @endif
        </td>
        @for(var key : table.keys())<td class="num" data-label="${key}">${row.latest(key)}</td>@endfor
        @if(choosing)<td class="num muted" data-label="Started">@template.part.time(run.startedAt())</td>@endif
      </tr>
    @endfor
  </tbody>
</table>
