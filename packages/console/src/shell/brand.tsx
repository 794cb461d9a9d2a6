export function Brand() {
  return (
    <p className="brand">
      <img src="/admin/icon.svg" alt="" width={28} height={28} />
      Senda
    </p>
  );
}
