#pragma once

#include "core/protocol/Approval.h"
#include "ui/widgets/Widgets.h"

namespace systole {

class Highlighter;

/// The parts of a command, each with its verdict and the reason.
class PartList : public Surface
{
    Q_OBJECT

public:
    PartList(const QList<CommandRequest::Part> &parts, Highlighter &highlighter, QWidget *parent = nullptr);
};

} // namespace systole
