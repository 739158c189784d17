#pragma once

#include "core/calls/Tool.h"

#include <QCoreApplication>

namespace systole {

/// Runs a shell command for the model, in the foreground or as a background job.
class BashTool final : public BuiltInTool
{
    Q_DECLARE_TR_FUNCTIONS(BashTool)

public:
    BashTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
