@import java.util.Map
@param Map<String, String> pairs
<dl class="pairs">@for(var pair : pairs.entrySet())<div><dt>${pair.getKey()}</dt><dd>${pair.getValue()}</dd></div>@endfor</dl>
