#pragma once

#include "core/calls/Tool.h"

#include <QCoreApplication>

namespace systole {

/// Searches the contents of files for a regular expression, using ripgrep.
class GrepTool final : public BuiltInTool
{
    Q_DECLARE_TR_FUNCTIONS(GrepTool)

public:
    GrepTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
