#pragma once

#include "core/calls/Tool.h"

#include <QCoreApplication>

namespace systole {

class BashTool final : public BuiltInTool
{
    Q_DECLARE_TR_FUNCTIONS(BashTool)

public:
    BashTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
