#pragma once

#include "core/calls/Tool.h"
#include "core/web/Download.h"

namespace systole {

/// Downloads a web page and gives its text to the model.
class WebFetchTool final : public BuiltInTool
{
public:
    using LookUp = std::function<decltype(Download::lookUp)>;

    explicit WebFetchTool(LookUp lookUp = Download::lookUp);

    Result<Invocation> prepare(const QJsonObject &input) const override;

private:
    LookUp m_lookUp;
};

} // namespace systole
