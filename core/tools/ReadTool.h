#pragma once

#include "core/calls/Tool.h"

#include <QCoreApplication>

namespace systole {

/// Shows the model an image, or the numbered lines of a text file.
class ReadTool final : public BuiltInTool
{
    Q_DECLARE_TR_FUNCTIONS(ReadTool)

public:
    ReadTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
