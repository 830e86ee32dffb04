from .checking import check as check
from .helpers import begin as begin
from .helpers import benchmark as benchmark
from .helpers import captioned as captioned
from .helpers import glossed as glossed
from .helpers import hownet as hownet
from .helpers import interlinear as interlinear
from .helpers import study as study
