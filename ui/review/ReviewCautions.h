#pragma once

#include "core/protocol/Approval.h"
#include "ui/widgets/TextSpan.h"

class QBoxLayout;

namespace systole {

/// Returns the content of a bar that warns of something. `names` is shown in the code font.
TextSpans cautionSpans(const QString &lead, const QString &names);

/// Adds a bar for each kind of file in `request` that needs special care, such as a protected one.
void addCautions(QBoxLayout *layout, const ReviewRequest &request, const QString &root);

} // namespace systole
