/** A CloudFormation template, read as AWS would: `values` maps `Id` and `Id.Attribute` to what was created. */
export function readTemplate(template, values = new Map()) {
  function resolve(value) {
    if (Array.isArray(value)) return value.map(resolve);
    if (value === null || typeof value !== "object") return value;
    const name = value.Ref ?? value["Fn::GetAtt"]?.join(".");
    if (name) return values.get(name) ?? name;
    if (value["Fn::Join"]) return resolve(value["Fn::Join"][1]).join(value["Fn::Join"][0]);
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, resolve(inner)]));
  }

  /** The resources of one type, each as its id, its policies and its resolved properties. */
  const all = (type) =>
    Object.entries(template.Resources)
      .filter(([, resource]) => resource.Type === `AWS::${type}`)
      .map(([id, { Properties, DeletionPolicy, Metadata }]) => ({
        id,
        DeletionPolicy,
        Metadata,
        ...resolve(Properties),
      }));

  /** Every action and resource that a function's role is allowed. It throws on what it cannot judge. */
  function grantsOf(functionId) {
    const roleId = template.Resources[functionId].Properties.Role["Fn::GetAtt"][0];
    const role = all("IAM::Role").find(({ id }) => id === roleId);
    if (role.ManagedPolicyArns || role.Policies) throw new Error(`${roleId} has policies that are not read here.`);
    return all("IAM::Policy")
      .filter(({ Roles }) => Roles.includes(resolve({ Ref: roleId })))
      .flatMap(({ PolicyDocument }) => PolicyDocument.Statement)
      .flatMap(({ Effect, Action, Resource, Condition, ...rest }) => {
        const keys = Condition?.["ForAllValues:StringEquals"]?.["dynamodb:LeadingKeys"];
        if (Effect !== "Allow" || Object.keys(rest).length > 0 || (Condition && !keys))
          throw new Error(`${roleId} has a statement that is not a plain Allow.`);
        return [Action].flat().flatMap((action) => [Resource].flat().map((resource) => ({ action, resource, keys })));
      });
  }

  return { all, grantsOf, outputs: () => resolve(template.Outputs) };
}

/** `PostSession` for `PostSessionFunction3A9C01DE`. */
export const constructOf = (logicalId) => logicalId.replace(/(Function)?[0-9A-F]{8}\b/, "");
