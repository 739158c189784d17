#pragma once

#include "core/calls/Tool.h"

#include <QCoreApplication>

namespace systole {

/// Shows the model's plan to the user, whose approval ends plan mode.
class ExitPlanModeTool final : public BuiltInTool
{
    Q_DECLARE_TR_FUNCTIONS(ExitPlanModeTool)

public:
    ExitPlanModeTool();

    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
