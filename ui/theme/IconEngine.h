#pragma once

#include "ui/theme/Painting.h"

namespace systole {

/// For Qt's own widgets. It is drawn afresh at each size, in the theme of the moment.
QIcon toQIcon(const Icon &icon);

} // namespace systole
