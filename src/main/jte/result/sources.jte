@import dev.sagan.results.ResultText
@import dev.sagan.web.result.BoundHtml
@import dev.sagan.writeups.Bound
@param ResultText text
@param boolean linked = true
@for(int index = 0; index < text.bindings().size(); index++)
  !{var binding = text.bindings().get(index); var id = BoundHtml.popoverId(index);}
  @if(binding.value() instanceof Bound.Measure measure)
    @template.result.source(id = id, binding = binding, origin = measure.origin(), linked = linked, facts = @`
      <dt>What</dt><dd>${measure.meaning()}<small>${measure.basis().description()}</small></dd>
      @if(measure.exact() != null)<dt>Unrounded</dt><dd>${measure.exact().toString()}</dd>@endif
      @if(measure.arm() != null)<dt>Arm</dt><dd>${measure.arm()}</dd>@endif
    `)
  @elseif(binding.value() instanceof Bound.Sample sample)
    @template.result.source(id = id, binding = binding, origin = sample.origin(), linked = linked, facts = @`
      <dt>What</dt><dd>Row ${sample.row()} of the file<small>${sample.random() ? "Drawn by Sagan" : "Picked by the writer"}</small></dd>
    `)
  @endif
@endfor
