@import dev.sagan.web.page.Icon
@param String message
@if(message != null)
  <div class="refusal" id="refusal" role="alert" data-keep>
    @template.part.icon(Icon.WARN)
    <ul>
      @for(var line : message.lines().toList())
        <li>@template.part.message(line)</li>
      @endfor
    </ul>
  </div>
@endif
