#pragma once

#include "core/protocol/Approval.h"
#include "ui/widgets/Widgets.h"

namespace systole {

class Highlighter;

/// Lists the parts of a shell command, each with its permission verdict and the reason for that verdict.
class PartList : public Surface
{
    Q_OBJECT

public:
    PartList(const QList<CommandRequest::Part> &parts, Highlighter &highlighter, QWidget *parent = nullptr);
};

} // namespace systole
